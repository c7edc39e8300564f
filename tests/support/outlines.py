"""Short views of an outline, for the tables of the format tests."""

from plainly.oracle.formats import outline_of
from plainly.oracle.prose import ATOM
from plainly.oracle.suppression import find_directives


def outline(text, kind="markdown"):
    return outline_of(text, "sample", kind)


def prose(text, kind="markdown"):
    """The blocks that rules read by default, joined by " | ". Each atom shows as §."""
    blocks = [block for block in outline(text, kind).blocks if block.role in ("paragraph", "item", "subject")]
    return " | ".join(block.prose.text.replace(ATOM, "§").strip() for block in blocks)


def places(text, kind="markdown"):
    return [(block.span.of(text), block.role, block.room, block.prefix) for block in outline(text, kind).blocks]


def directives(text, kind="markdown"):
    return [(found.name, *found.rules) for found in find_directives(text, outline(text, kind).comments)]
