"""Cursor: command hooks in its file `hooks.json`."""

from plainly.adapters.cursor.hooks import caller, decode, encode
from plainly.adapters.cursor.setup import check, install, uninstall

__all__ = ["caller", "check", "decode", "encode", "install", "uninstall"]
