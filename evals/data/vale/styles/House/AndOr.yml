extends: existence
message: "Do not write '%s'. Say which one you mean."
level: error
ignorecase: true
tokens: [and/or]
