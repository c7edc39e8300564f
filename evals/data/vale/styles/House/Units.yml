extends: substitution
message: "Write '%s', with a space, not '%s'."
level: error
action:
  name: replace
swap:
  '(\d+)(ms|[KMGT]i?B)': $1 $2
