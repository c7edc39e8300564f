extends: existence
message: "Name the section, because '%s' depends on the layout."
level: suggestion
ignorecase: true
tokens: [see above, see below]
