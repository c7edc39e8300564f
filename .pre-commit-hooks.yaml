# Each hook is serial, because each process loads the language model again.
- id: plainly
  name: plainly lint
  description: Report the findings in the prose of each file.
  entry: plainly lint --force-exclude
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true
  minimum_pre_commit_version: "3.2.0"

- id: plainly-fix
  name: plainly fix
  description: Apply the safe fixes, and report what is left.
  entry: plainly fix --write --force-exclude
  language: python
  types: [text]
  stages: [pre-commit, manual]
  require_serial: true
  minimum_pre_commit_version: "3.2.0"

- id: plainly-commit-msg
  name: plainly lint (commit message)
  description: Report the findings in the commit message.
  entry: plainly lint --commit-hook
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
