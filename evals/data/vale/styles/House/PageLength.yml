extends: metric
message: "The page has %s words. Consider two pages."
level: warning
formula: words
condition: "> 2000"
