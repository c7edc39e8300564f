"""The table of hosts."""

from plainly.adapters import claude_code, codex
from plainly.adapters.host import Hook, Host
from plainly.errors import PlainlyError, nearest_name_hint

HOSTS: dict[str, Host] = {
    "claude-code": claude_code,
    "codex": codex,
}


def find_host(name: str) -> Host:
    if name not in HOSTS:
        raise PlainlyError(f'There is no host "{name}". {nearest_name_hint(name, HOSTS)}')
    return HOSTS[name]


def is_borrowed(name: str, hook: Hook) -> bool:
    """Whether another host runs a hook of Claude Code. Its own adapter judges that event, so this one must not."""
    return name == "claude-code" and "cursor_version" in hook.payload
