#!/usr/bin/env bash
# Installs plainly outside the checkout, from a wheel and from a git URL, and runs the main job with each.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
model=$(python -c "from plainly.oracle.language.model import ensure_model; print(ensure_model())")
uv build --quiet --wheel --out-dir "$scratch"
cd "$scratch"
uv venv --quiet --no-project venv

installed() {
  env -i PATH="$scratch/venv/bin" HOME="$scratch/home" PLAINLY_MODEL="$model" plainly "$@"
}

for source in "$scratch"/plainly-*.whl "git+file://$checkout"; do
  uv pip install --quiet --python venv/bin/python --reinstall-package plainly "$source"
  cp "$checkout/examples/runbook.md" .
  if installed lint runbook.md >/dev/null; then
    echo "The example has no findings, so it proves nothing." >&2
    exit 1
  fi
  installed rewrite runbook.md --write --report report.html >/dev/null
  installed lint runbook.md >/dev/null
  echo "The main job runs from $source"
done

# The two other commands of the README. tests/test_manual.py runs the rest.
cd "$checkout"
env -i PATH="$(dirname "$(command -v uv)")" HOME="$scratch/home" PLAINLY_MODEL="$model" UV_NO_SYNC=1 \
  uv run plainly rewrite examples/runbook.md >/dev/null
UV_TOOL_DIR="$scratch/tools" UV_TOOL_BIN_DIR="$scratch/bin" uv tool install --quiet .
"$scratch/bin/plainly" --version
