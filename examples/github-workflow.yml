# Copy this file to .github/workflows/prose.yml. Replace OWNER, and pin a tag or a commit in place of main.
name: Prose

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  new-text:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # A pull request gets a merge commit, whose first parent is the base branch.
          fetch-depth: 2
      - uses: OWNER/plainly@main
        with:
          diff: HEAD^

  code-scanning:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/plainly@main
        with:
          sarif-file: plainly.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('plainly.sarif') != '' }}
        with:
          sarif_file: plainly.sarif
