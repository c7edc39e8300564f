# Writes the suggestions for reviewdog, and names that file in the output `report`. It never fails the job.

source "$GITHUB_ACTION_PATH/action/common.sh"
report=$RUNNER_TEMP/plainly-suggestions.json
# No program inherits the key, unless its command passes it on.
key=$MODEL_KEY
unset MODEL_KEY
# A style of Vale can hold scripts, and the pull request controls the styles. So Vale does not run next to a key.
changed=(${key:+--no-vale} "--diff=$BASE" "${paths[@]}")

# The log quotes the text of the pull request, and the runner must not take a line of that for a command.
pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$pause"
: >"$report"
worst=0
note_exit() { [ "$1" -le "$worst" ] || worst=$1; }

if [ "$SUGGEST" = rewrites ]; then
  MODEL_KEY=$key "$plainly" rewrite --format rdjson "--writer=$WRITER" --set writer.key-variable=MODEL_KEY \
    "--max-tokens=$MAX_TOKENS" "${changed[@]}" 2>&1 >"$report" || note_exit $?
fi
if [ "$SUGGEST" = log ]; then
  "$plainly" fix "${changed[@]}" 2>&1 || note_exit $?
elif [ ! -s "$report" ]; then
  "$plainly" fix --format rdjson "${changed[@]}" 2>&1 >"$report" || note_exit $?
fi
echo "::$pause::"

[ "$worst" -lt 2 ] || echo "::warning title=plainly::Some suggestions are missing. The log of this step has the error."
[ ! -s "$report" ] || echo "report=$report" >>"$GITHUB_OUTPUT"
