extends: existence
message: "Put a comma before the last item of '%s'."
level: error
nonword: true
tokens: ['\b\w+, \w+ (?:and|or) \w+[.:]']
