name: plainly
description: Check that technical prose is plain, and show each finding on its line.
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

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        # The later steps of the job keep their own Python.
        update-environment: false

    - name: Install plainly
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, a module in the checked repository cannot stand in for venv.
      # Outside /opt/hostedtoolcache, as on a self-hosted runner, this Python does not find its shared library.
      run: |
        export LD_LIBRARY_PATH=${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        "$PYTHON" -I -m venv "$RUNNER_TEMP/plainly"
        "$RUNNER_TEMP/plainly/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    - name: Run plainly
      shell: bash
      # Each input goes through a variable, so the shell never reads it as code.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        DIFF: ${{ inputs.diff }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        export LD_LIBRARY_PATH=${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        plainly=$RUNNER_TEMP/plainly/bin/plainly
        arguments=()
        case $DIFF in
          "") ;;
          -*) echo "::error::The input diff must name a commit or a branch."; exit 2 ;;
          *) arguments+=("--diff=$DIFF") ;;
        esac
        arguments+=(--)
        while read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<<"$PATHS"

        if [ -n "$SARIF_FILE" ]; then
          mkdir -p -- "$(dirname -- "$SARIF_FILE")"
          # The second run reads the cache of this one, and gives the exit code.
          summary=$("$plainly" lint --format sarif "${arguments[@]}" 2>&1 >"$SARIF_FILE") || [ -s "$SARIF_FILE" ] ||
            rm -- "$SARIF_FILE"
          sed -n 's/^The SARIF log has /::notice title=plainly::&/p' <<<"$summary"
        fi
        "$plainly" lint --format github "${arguments[@]}"
