"""Finds the prose in each kind of file. Each format is a module with `outline(text, path) -> Outline`."""

from importlib import import_module
from pathlib import PurePath

from plainly.errors import PlainlyError, nearest_name_hint
from plainly.oracle.formats.columns import with_column_tables, with_right_border
from plainly.oracle.formats.unread import reason_not_to_read
from plainly.oracle.outline import Outline
from plainly.oracle.source import with_plain_line_ends

# A format loads on first use, because each one brings its own parser library.
_MODULES = {
    "markdown": "markdown",
    "mdx": "mdx",
    "text": "text",
    "html": "html",
    "rst": "rst",
    "slash-source": "slash_source",
    "hash-source": "hash_source",
    "commit-message": "commit",
}
_ALIASES = {"prose-file": "markdown"}
KINDS = (*_MODULES, *_ALIASES)

_SUFFIXES = {
    "markdown": ".md .markdown .mdown .mkd",
    "mdx": ".mdx",
    "text": ".txt .text",
    "html": ".html .htm",
    "rst": ".rst",
    "slash-source": ".js .jsx .mjs .cjs .ts .tsx .go .rs .java .c .h .cpp .hpp .cc .cs .swift .kt .scala",
    "hash-source": ".py .sh .bash .zsh .rb .pl .yaml .yml .toml",
}
_KIND_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_COMMIT_FILES = {"COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG"}


def kind_of(path: str) -> str | None:
    """The kind that a file name implies, or None for an unknown type."""
    name = PurePath(path)
    return "commit-message" if name.name in _COMMIT_FILES else _KIND_BY_SUFFIX.get(name.suffix.lower())


def reason_to_skip(path: str) -> str | None:
    """Why a file of this name gets no reading, unless the user forces a kind."""
    return None if kind_of(path) else reason_not_to_read(path)


def resolve_kind(path: str, kind: str | None) -> str:
    """The forced kind, or the kind of the name. An unknown type is plain text."""
    if kind is None:
        return kind_of(path) or "text"
    if kind not in KINDS:
        hint = nearest_name_hint(_KIND_BY_SUFFIX.get(f".{kind}", kind), KINDS)
        raise PlainlyError(f'There is no kind "{kind}". {hint}')
    return _ALIASES.get(kind, kind)


def outline_of(source: str, path: str, kind: str) -> Outline:
    plain = with_plain_line_ends(source)
    outline: Outline = import_module(f"{__name__}.{_MODULES[kind]}").outline(plain.text, path)
    if kind != "html":
        outline.blocks = [with_right_border(with_column_tables(one, plain.text), plain.text) for one in outline.blocks]
    outline.blocks.sort(key=lambda block: block.span)
    outline.landmarks.sort(key=lambda landmark: landmark.start)
    return outline if len(plain.text) == len(source) else outline.mapped(plain.to_source)
