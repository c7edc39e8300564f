"""pi: a package with the skill, and an extension that pipes each event to `plainly hook pi`."""

from plainly.adapters.pi.hooks import caller, decode, encode
from plainly.adapters.pi.setup import check, install, uninstall

__all__ = ["caller", "check", "decode", "encode", "install", "uninstall"]
