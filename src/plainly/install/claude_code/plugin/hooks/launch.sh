#!/bin/sh
# Runs `plainly hook claude-code`. It always exits with 0, because a host can take another code as a denial.
state="${XDG_STATE_HOME:-$HOME/.local/state}/plainly"
program=
[ -r "$state/program" ] && IFS= read -r program <"$state/program"
[ -x "$program" ] || program=$(command -v plainly) || program="$HOME/.local/bin/plainly"

if [ -x "$program" ]; then
    "$program" hook claude-code "$@" || printf %s '{"systemMessage": "plainly did not start, so it checked nothing. Run `plainly doctor`."}'
    exit 0
fi

cat >/dev/null
umask 077
mark="$state/host-sessions/claude-code-missing-${CLAUDE_CODE_SESSION_ID:-$(date +%Y%m%d)}"
if mkdir -p "${mark%/*}" 2>/dev/null && (set -C && : >"$mark") 2>/dev/null; then
    printf %s '{"systemMessage": "plainly is not installed, so its gates are off. Run `uv tool install SOURCE` or `pipx install SOURCE`, where SOURCE is a clone or the git URL of plainly. Then run `plainly doctor --download`."}'
else
    printf %s ''
fi
exit 0
