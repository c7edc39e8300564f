extends: substitution
message: "Write '%s', not '%s'."
level: error
ignorecase: true
action:
  name: replace
swap:
  a number of: several
  allows you to: lets you
  are able to: can
  as well as: and
  in order to: to
  is able to: can
  make use of: use
  prior to: before
  whether or not: whether
