"""What the comments of one language have beyond the conventions that all languages share."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from plainly.oracle.markup.comments import tags
from plainly.oracle.markup.comments.frames import LINE_MARKER, Comment
from plainly.oracle.markup.comments.inline import MARKUP

_NOTHING = re.compile(r"(?!)")


class Dialect(NamedTuple):
    line_marker: re.Pattern[str] = LINE_MARKER
    markup: re.Pattern[str] = MARKUP
    pragma: re.Pattern[str] = _NOTHING  # The start of a line for a tool.
    code: re.Pattern[str] = _NOTHING  # The start of a line of commented-out code.
    live: re.Pattern[str] = _NOTHING  # Text that a tool acts on. A rewrite can neither add nor remove it.
    label_at: Callable[[str], tags.Label | None] = tags.label_at
    hang: str = "    "  # How much deeper than its label a description goes on.
    end_of_prose: Callable[[str], int] = len  # In a line. What follows it ends the paragraph.
    # From the source and all its comments: those that people read, each with its verbatim lines and its room.
    refine: Callable[[str, list[Comment]], Iterable[Comment]] = lambda _, comments: comments


COMMON = Dialect()
