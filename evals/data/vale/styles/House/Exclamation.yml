extends: existence
message: "End with a full stop, not with an exclamation mark."
level: error
nonword: true
tokens: ['\w+!(?=\s|$)']
