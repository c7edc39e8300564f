extends: substitution
message: "Write '%s', not '%s'."
level: error
ignorecase: true
nonword: true
action:
  name: replace
swap:
  '\be\.g\.': for example
  '\bi\.e\.': that is
  '\bvia\b': through|with
