# Copy this file to .github/workflows/prose.yml. Replace OWNER, and pin a tag or a commit in place of main.
name: Prose review

on:
  pull_request:
    types: [opened, reopened, synchronize, labeled, unlabeled]

permissions:
  contents: read
  pull-requests: write

# A new push makes the suggestions of a run that is under way useless.
concurrency:
  group: prose-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    # Run no code of the pull request in this job, because a later step has the key.
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: reviewdog/action-setup@d8edfce3dd5e1ec6978745e801f9c50b5ef80252 # v1.4.0
        with:
          reviewdog_version: v0.21.2
      - uses: OWNER/plainly@main
        with:
          diff: HEAD^
          # A change of meaning is a warning. It fails a pull request with this label, which must only reword.
          guard: ${{ contains(github.event.pull_request.labels.*.name, 'wording') && 'protect' || 'report' }}
          # Without the secret, it suggests only the fixes that need no model.
          suggest: rewrites
          api-key: ${{ secrets.ANTHROPIC_API_KEY }}
