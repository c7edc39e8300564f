"""The folders that plainly owns. The hook client imports this module, so it stays free of heavy imports."""

import os


def state_folder() -> str:
    return _folder("XDG_STATE_HOME", "~/.local/state")


def cache_folder() -> str:
    return _folder("XDG_CACHE_HOME", "~/.cache")


def config_folder() -> str:
    return _folder("XDG_CONFIG_HOME", "~/.config")


def _folder(variable: str, default: str) -> str:
    base = os.environ.get(variable, "")
    # The XDG specification says to ignore a relative path.
    return os.path.join(base if os.path.isabs(base) else os.path.expanduser(default), "plainly")
