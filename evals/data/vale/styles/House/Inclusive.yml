extends: substitution
message: "Write '%s', not '%s'."
level: error
ignorecase: true
swap:
  abort: stop
  blacklist: blocklist
  dummy: placeholder
  sanity check: quick check
  whitelist: allowlist
