extends: repetition
message: "'%s' stands twice."
level: error
alpha: true
tokens: ['[^\s]+']
