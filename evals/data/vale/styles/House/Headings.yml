extends: capitalization
message: "Write the heading '%s' in sentence case."
level: error
scope: heading
match: $sentence
exceptions: [API, CPU, Flask, GitHub, Kubernetes, Prometheus, SIG, Vite]
