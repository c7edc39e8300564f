"""The folders that plainly owns. The hook client imports this module, so it stays free of heavy imports."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def state_folder() -> str:
    return _folder("XDG_STATE_HOME", ".local/state", os.environ)


def cache_folder() -> str:
    return _folder("XDG_CACHE_HOME", ".cache", os.environ)


def config_folder(environ: "Mapping[str, str]" = os.environ) -> str:
    """The resident process passes the variables of its client."""
    return _folder("XDG_CONFIG_HOME", ".config", environ)


def _folder(variable: str, under_home: str, environ: "Mapping[str, str]") -> str:
    base = environ.get(variable, "")
    if not os.path.isabs(base):  # The XDG specification says to ignore a relative path.
        home = environ.get("USERPROFILE" if os.name == "nt" else "HOME") or os.path.expanduser("~")
        base = os.path.join(home, under_home)
    return os.path.join(base, "plainly")
