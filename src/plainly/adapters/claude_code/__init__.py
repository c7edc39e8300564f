"""Claude Code: a plugin with command hooks, and a hooks module for the reply hold and `/plainly`."""

from plainly.adapters.claude_code.hooks import caller, decode, encode
from plainly.adapters.claude_code.setup import check, install, uninstall

__all__ = ["caller", "check", "decode", "encode", "install", "uninstall"]
