extends: existence
message: "A page gets old, so do not write '%s'."
level: error
ignorecase: true
tokens: [at the moment, at this time, currently, nowadays]
