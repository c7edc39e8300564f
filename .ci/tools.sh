# Puts uv and the real programs that the tests drive on PATH. Source it from the top of the checkout.
tools=$PWD/.tools
export PATH=$tools/python/bin:$tools/npm/node_modules/.bin:$tools/conda/bin:$tools/editors/bin:$PATH
# Without compiled modules, each of the many short processes in the tests pays for the import of spaCy again.
unset PYTHONDONTWRITEBYTECODE

if [ ! -x "$tools/python/bin/uv" ]; then
  python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install --quiet uv
fi

if [ ! -x "$tools/conda/bin/node" ] || [ ! -x "$tools/conda/bin/rustdoc" ] || [ ! -x "$tools/conda/bin/vale" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba first. It provides Node.js 22, actionlint, Go, Rust and Vale." >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$tools/conda" --channel conda-forge "nodejs>=22.19" actionlint go-nocgo rust "vale>=3.13,<4"
fi

# code-server takes only the Node.js of its own release, so the editors have a folder of their own.
if [ ! -x "$tools/editors/bin/nvim" ] || [ ! -x "$tools/editors/bin/code-server" ]; then
  micromamba create --yes --quiet --prefix "$tools/editors" --channel conda-forge "nvim>=0.11" "code-server>=4.109"
fi

if [ ! -x "$tools/npm/node_modules/.bin/claude" ]; then
  npm install --silent --no-package-lock --prefix "$tools/npm" \
    @anthropic-ai/claude-code@2.1.358 \
    @earendil-works/pi-coding-agent@1.10.0 \
    @openai/codex@0.177.3 \
    @github/copilot@1.0.102 \
    typescript@7.1.2
fi

# Both versions name their program husky, so each has a folder of its own and is not on PATH.
for husky in 8.0.3 9.1.7; do
  if [ ! -x "$tools/husky-${husky%%.*}/node_modules/.bin/husky" ]; then
    npm install --silent --no-package-lock --prefix "$tools/husky-${husky%%.*}" "husky@$husky"
  fi
done

# The tests open the HTML report in this browser, load the completion scripts in these shells, and render AsciiDoc.
if ! hash chromium zsh fish asciidoctor 2>/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium zsh fish asciidoctor >/dev/null
fi
