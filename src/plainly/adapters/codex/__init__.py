"""Codex: command hooks in its file `hooks.json`."""

from plainly.adapters.codex.hooks import caller, decode, encode
from plainly.adapters.codex.setup import check, install, uninstall

__all__ = ["caller", "check", "decode", "encode", "install", "uninstall"]
