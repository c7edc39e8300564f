extends: existence
message: "An instruction needs no '%s'."
level: error
ignorecase: true
action:
  name: remove
tokens: [please, kindly]
