# Checks the inputs, and decides what this event allows. It has no secret. Its outputs are:
#   base     The commit to compare with, if there is one.
#   suggest  rewrites, fixes, log (a diff in the log), or nothing.

notice() { echo "::notice title=plainly::$1"; }
fail() { echo "::error title=plainly::$1"; exit 2; }
commit() { git rev-parse --verify --quiet "$1" || true; }

[[ $GUARD =~ ^(report|protect|strict)?$ ]] || fail "The input guard takes report, protect or strict."
[[ $SUGGEST =~ ^(fixes|rewrites)?$ ]] || fail "The input suggest takes fixes or rewrites."
# Each other writer starts a program, which would get the key.
[[ $WRITER =~ ^(anthropic|openai)$ ]] || fail "The input writer takes anthropic or openai."
[[ $MAX_TOKENS =~ ^[0-9]+$ ]] || fail "The input max-tokens takes a number."
[[ $DIFF != -* && $DIFF != *[$'\r\n']* ]] || fail "The input diff must name a commit or a branch."

base=$DIFF
suggest=$SUGGEST
if [ "$GITHUB_EVENT_NAME" = pull_request ]; then
  if [ "$(commit HEAD^2)" = "$HEAD_COMMIT" ]; then
    base=${base:-HEAD^}
  elif [ "$(commit HEAD)" = "$HEAD_COMMIT" ]; then
    base=${base:-$BASE_COMMIT}
  else
    fail "The checkout lacks the head of the pull request. Give actions/checkout fetch-depth: 2, and no ref."
  fi
else
  # That includes pull_request_target, where the text of a stranger would meet the secrets.
  [ -z "$suggest" ] || notice "Only the event pull_request gets suggestions."
  [ -z "$GUARD" ] || [ -n "$base" ] || notice "The guard did not run. Outside a pull request, it needs the input diff."
  suggest=
fi

if [ -n "$suggest" ] && [ "$HEAD_REPOSITORY" != "$GITHUB_REPOSITORY" ]; then
  notice "A pull request from a fork gets no suggestions, because it cannot write. The log has the fixes as a diff."
  suggest=log
elif [ -n "$suggest" ] && ! command -v reviewdog >/dev/null; then
  fail "The input suggest needs reviewdog. Add the step reviewdog/action-setup before this one."
elif [ "$suggest" = rewrites ] && [ "$HAS_KEY" != true ]; then
  notice "The input api-key is empty, so the suggestions have only the fixes that need no model."
  suggest=fixes
fi

printf 'base=%s\nsuggest=%s\n' "$base" "$suggest" >>"$GITHUB_OUTPUT"
