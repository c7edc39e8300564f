extends: substitution
message: "The name is '%s', not '%s'."
level: error
action:
  name: replace
swap:
  Github: GitHub
  Javascript: JavaScript
  "[Kk]8s": Kubernetes
  config: configuration
  repo: repository
  repos: repositories
