"""GitHub Copilot CLI: command hooks in a file of their own."""

from plainly.adapters.copilot.hooks import caller, decode, encode
from plainly.adapters.copilot.setup import check, install, uninstall

__all__ = ["caller", "check", "decode", "encode", "install", "uninstall"]
