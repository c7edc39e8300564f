extends: existence
message: "Do not write '%s'. Address the reader, or name who acts."
level: error
tokens: ['[Ww]e', '[Oo]ur']
