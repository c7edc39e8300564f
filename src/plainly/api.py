"""The public functions. They read no settings file unless the caller passes the result of `load_settings`."""

import os
from collections.abc import Iterable

from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.normalizer import Fixed, normalize
from plainly.oracle.engine import examine
from plainly.oracle.finding import Finding
from plainly.settings import Settings

__all__ = ["Finding", "PlainlyError", "Settings", "fix", "lint"]

StrPath = str | os.PathLike[str]


def lint(
    text: str,
    path: StrPath = "text.md",
    *,
    select: Iterable[str] | None = None,
    kind: str | None = None,
    settings: Settings | None = None,
) -> list[Finding]:
    """The findings of a text. `path` only chooses the format and names the findings."""
    return examine(text, os.fspath(path), _settings(settings, select), kind=kind).findings


def fix(
    text: str,
    path: StrPath = "text.md",
    *,
    unsafe: bool = False,
    select: Iterable[str] | None = None,
    kind: str | None = None,
    settings: Settings | None = None,
) -> Fixed:
    """The text with the safe fixes applied, and the findings that are left."""
    return normalize(text, os.fspath(path), _settings(settings, select), kind=kind, unsafe=unsafe)


def _settings(settings: Settings | None, select: Iterable[str] | None) -> Settings:
    settings = settings or Settings()
    return settings if select is None else replace(settings, select=tuple(select))
