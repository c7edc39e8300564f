"""Reads a shell command without running it. This module loads on each tool call, so it holds only the cheap test."""

import re

_GIT, _COMMIT = re.compile(r"\bgit\b"), re.compile(r"\bcommit\b")
_GH, _PULL_REQUEST = re.compile(r"\bgh\b"), re.compile(r"\bpr\b")


def may_have_message(command: str) -> bool:
    """False for nearly every command, which then costs no settings file and no parser."""
    return bool(
        (_GIT.search(command) and _COMMIT.search(command)) or (_GH.search(command) and _PULL_REQUEST.search(command))
    )
