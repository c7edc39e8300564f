"""The table of hosts."""

from plainly.adapters import antigravity, claude_code, codex, copilot, cursor, pi
from plainly.adapters.host import Hook, Host
from plainly.errors import PlainlyError, nearest_name_hint

HOSTS: dict[str, Host] = {
    "claude-code": claude_code,
    "pi": pi,
    "codex": codex,
    "copilot": copilot,
    "cursor": cursor,
    "antigravity": antigravity,
}


def find_host(name: str) -> Host:
    if name not in HOSTS:
        raise PlainlyError(f'There is no host "{name}". {nearest_name_hint(name, HOSTS)}')
    return HOSTS[name]


def is_borrowed(name: str, hook: Hook) -> bool:
    """Whether another host runs a hook of Claude Code. Its own adapter judges that event, so this one must not."""
    # The variable alone is no proof, because a `claude` that Copilot starts has it too.
    in_copilot = "COPILOT_CLI" in hook.environ and "timestamp" in hook.payload
    return name == "claude-code" and (in_copilot or "cursor_version" in hook.payload)
