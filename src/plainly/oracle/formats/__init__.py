"""The formats, one in each module, as `FORMAT`. A module here whose name starts with an underscore is a helper.

Each run loads them all, so a format imports its parser only inside its `outline` function.
"""

import pkgutil
from importlib import import_module
from pathlib import PurePath

from plainly.errors import PlainlyError, nearest_name_hint
from plainly.oracle.format import Format
from plainly.oracle.formats._unread import has_data_suffix, is_unsupported
from plainly.oracle.formats.text import FORMAT as PLAIN_TEXT
from plainly.oracle.markup.columns import with_column_tables, with_right_border
from plainly.oracle.outline import Outline
from plainly.oracle.source import with_plain_line_ends

DATA_FILE = "data file"

FORMATS: tuple[Format, ...] = tuple(
    import_module(f"{__name__}.{module.name}").FORMAT
    for module in pkgutil.iter_modules(__path__)
    if not module.name.startswith("_")
)
_BY_KIND = {kind: one for one in FORMATS for kind in (one.kind, *one.aliases)}
_BY_SUFFIX = {suffix: one for one in FORMATS for suffix in one.suffixes}
_BY_SHARED_SUFFIX = {suffix: one for one in FORMATS for suffix in one.shared_suffixes}
_BY_FILE_NAME = {name: one for one in FORMATS for name in one.file_names}
KINDS = tuple(_BY_KIND)


def format_of(path: str, source: str = "") -> Format | None:
    """The format that a file name and its text imply, or None for an unknown type."""
    name = PurePath(path)
    if (rival := _BY_SHARED_SUFFIX.get(name.suffix.lower())) and rival.claims(source, path):
        return rival
    return _BY_FILE_NAME.get(name.name) or _BY_SUFFIX.get(name.suffix.lower())


def can_hold_prose(path: str) -> bool:
    """Whether some text gives a file of this name a format."""
    return bool(format_of(path)) or PurePath(path).suffix.lower() in _BY_SHARED_SUFFIX


def resolve_format(path: str, kind: str | None, source: str = "") -> Format:
    """The format of the forced kind, or that of the file. An unknown type is plain text."""
    if kind is None:
        return format_of(path, source) or PLAIN_TEXT
    if kind not in _BY_KIND:
        meant = _BY_SUFFIX.get(f".{kind}")
        raise PlainlyError(f'There is no kind "{kind}". {nearest_name_hint(meant.kind if meant else kind, KINDS)}')
    return _BY_KIND[kind]


def is_data(path: str, source: str = "") -> bool:
    return has_data_suffix(path) and format_of(path, source) is None


def reason_to_skip(path: str, source: str = "") -> str | None:
    """Why this file gets no reading, unless the user forces a kind."""
    if format_of(path, source):
        return None
    if has_data_suffix(path):
        return DATA_FILE
    return "unsupported format" if is_unsupported(path) else None


def outline_of(source: str, path: str, kind: str) -> Outline:
    plain, file_format = with_plain_line_ends(source), _BY_KIND[kind]
    outline = file_format.outline(plain.text, path)
    if file_format.html != "whole":  # A browser joins the spaces, so they make no columns.
        outline.blocks = [with_right_border(with_column_tables(one, plain.text), plain.text) for one in outline.blocks]
    outline.blocks.sort(key=lambda block: block.span)
    outline.landmarks.sort(key=lambda landmark: landmark.start)
    return outline if len(plain.text) == len(source) else outline.mapped(plain.to_source)
