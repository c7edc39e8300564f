"""The table of installers. It has the same names as the table of adapters."""

from plainly.install import antigravity, copilot, cursor
from plainly.install.claude_code import setup as claude_code
from plainly.install.codex import setup as codex
from plainly.install.installer import Installer
from plainly.install.pi import setup as pi

INSTALLERS: dict[str, Installer] = {
    "claude-code": claude_code,
    "pi": pi,
    "codex": codex,
    "copilot": copilot,
    "cursor": cursor,
    "antigravity": antigravity,
}
