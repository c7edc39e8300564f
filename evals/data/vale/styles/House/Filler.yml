extends: existence
message: "Remove '%s', or be exact."
level: error
ignorecase: true
action:
  name: remove
tokens: [actually, basically, easily, obviously, quite, really, simply, very]
