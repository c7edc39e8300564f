"""Antigravity: a named group of command hooks in its file `hooks.json`."""

from plainly.adapters.antigravity.hooks import caller, decode, encode
from plainly.adapters.antigravity.setup import check, install, uninstall

__all__ = ["caller", "check", "decode", "encode", "install", "uninstall"]
