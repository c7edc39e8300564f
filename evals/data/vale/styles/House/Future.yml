extends: existence
message: "Use the present tense, not '%s'."
level: error
tokens: [will]
