extends: occurrence
message: "Keep a sentence to 30 words. This one has %s."
level: error
scope: sentence
max: 30
token: '\b\w+\b'
