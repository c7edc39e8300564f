extends: existence
message: "Start with the subject, not with '%s'."
level: error
tokens: [There is, There are]
