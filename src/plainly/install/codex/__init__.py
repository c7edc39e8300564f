"""Codex: command hooks in its file `hooks.json`."""
