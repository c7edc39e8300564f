name: plainly
description: Check that technical prose is plain, suggest repairs, and guard the meaning of what a pull request rewords.
branding:
  icon: align-left
  color: blue

inputs:
  paths:
    description: The files and folders to check, one on each line. The default is the whole repository.
    default: ""
  diff:
    description: A git commit or branch. Only the findings that are new since the merge base with it count.
    default: ""
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""
  guard:
    description: Check the meaning of the changed prose, with the policy report, protect or strict.
    default: ""
  suggest:
    description: Post fixes or rewrites of the changed text as suggested changes. It needs reviewdog on PATH.
    default: ""
  github-token:
    description: The token that posts the suggestions. It needs the permission to write pull requests.
    default: ${{ github.token }}
  api-key:
    description: The key of the model, for rewrites. Without it, the Action suggests only fixes.
    default: ""
  writer:
    description: The API of the model, which is anthropic or openai.
    default: anthropic
  max-tokens:
    description: Start no request to the model after this many tokens.
    default: "300000"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        # The later steps of the job keep their own Python.
        update-environment: false

    - id: install
      name: Install plainly
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, a module in the checked repository cannot stand in for venv.
      # Outside /opt/hostedtoolcache, as on a self-hosted runner, this Python does not find its shared library.
      run: |
        export LD_LIBRARY_PATH=${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        "$PYTHON" -I -m venv "$RUNNER_TEMP/plainly"
        "$RUNNER_TEMP/plainly/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    # In each step, an input goes through a variable, so the shell never reads it as code.
    - id: plan
      name: Plan the review
      if: inputs.guard != '' || inputs.suggest != ''
      shell: bash
      env:
        DIFF: ${{ inputs.diff }}
        GUARD: ${{ inputs.guard }}
        SUGGEST: ${{ inputs.suggest }}
        WRITER: ${{ inputs.writer }}
        MAX_TOKENS: ${{ inputs.max-tokens }}
        HAS_KEY: ${{ inputs.api-key != '' }}
        HEAD_COMMIT: ${{ github.event.pull_request.head.sha }}
        BASE_COMMIT: ${{ github.event.pull_request.base.sha }}
        HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
      run: source "$GITHUB_ACTION_PATH/action/plan.sh"

    - id: suggest
      name: Make the suggestions
      if: steps.plan.outputs.suggest != ''
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        BASE: ${{ steps.plan.outputs.base }}
        SUGGEST: ${{ steps.plan.outputs.suggest }}
        WRITER: ${{ inputs.writer }}
        MAX_TOKENS: ${{ inputs.max-tokens }}
        # Only this step has the key, and it has no token of GitHub.
        MODEL_KEY: ${{ steps.plan.outputs.suggest == 'rewrites' && inputs.api-key || '' }}
      run: source "$GITHUB_ACTION_PATH/action/suggest.sh"

    - name: Post the suggestions
      if: steps.suggest.outputs.report != ''
      shell: bash
      env:
        REPORT: ${{ steps.suggest.outputs.report }}
        REVIEWDOG_GITHUB_API_TOKEN: ${{ inputs.github-token }}
      # reviewdog counts paths from its own folder. With no suggestion, it still removes those that are out of date.
      run: |
        cd -- "$(git rev-parse --show-toplevel)"
        reviewdog -f=rdjson -name=plainly -reporter=github-pr-review -filter-mode=diff_context <"$REPORT" ||
          echo "::warning title=plainly::reviewdog did not post the suggestions. It needs pull-requests: write."

    - name: Guard the meaning
      if: ${{ !cancelled() && inputs.guard != '' && steps.plan.outputs.base != '' }}
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        BASE: ${{ steps.plan.outputs.base }}
        GUARD: ${{ inputs.guard }}
      run: |
        source "$GITHUB_ACTION_PATH/action/common.sh"
        "$plainly" guard --format github "--policy=$GUARD" "--diff=$BASE" "${paths[@]}"

    - name: Run plainly
      if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        DIFF: ${{ inputs.diff }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        source "$GITHUB_ACTION_PATH/action/common.sh"
        arguments=("${paths[@]}")
        case $DIFF in
          "") ;;
          -*) echo "::error::The input diff must name a commit or a branch."; exit 2 ;;
          *) arguments=("--diff=$DIFF" "${paths[@]}") ;;
        esac

        if [ -n "$SARIF_FILE" ]; then
          mkdir -p -- "$(dirname -- "$SARIF_FILE")"
          # The second run reads the cache of this one, and gives the exit code.
          summary=$("$plainly" lint --format sarif "${arguments[@]}" 2>&1 >"$SARIF_FILE") || [ -s "$SARIF_FILE" ] ||
            rm -- "$SARIF_FILE"
          sed -n 's/^The SARIF log has /::notice title=plainly::&/p' <<<"$summary"
        fi
        "$plainly" lint --format github "${arguments[@]}"
