"""Keeps a user's text as text in the Markdown of a review comment or a hover.

A backslash does not stop a mention, an issue link or an emoji, because a code host finds those after it reads the
Markdown. Only code stops them all.
"""

import re

from plainly.terminal import printable, printable_words

_PIECE = re.compile(r"(?:(?<![^\s(\"“])`[^`]+`|\S)+")  # A word, or a code span with the marks next to it.
_WRAPPED = re.compile(r"([(\"“'‘]*)(.*?)([)\"”'’.,;:!?]{0,8})")
_CODE_SPAN = re.compile(r"`[^`]+`")
_HARMLESS = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|\d+(?:[.,]\d+)*%?|\w(?:\.\w)+|[—–…]?")
_REFERENCE = re.compile(r"(?i)(?:^|-)(?:[a-z]+-\d+|(?=[a-f]*\d)[0-9a-f]{7,})(?:$|\W)|_")  # Of an issue or a commit.
_BACKTICKS = re.compile("`+")


def as_text(text: str) -> str:
    """On one line. Plain words stay as they are, and each other word becomes code."""
    return _PIECE.sub(_piece, printable_words(text))


def as_code(text: str) -> str:
    text = printable_words(text)
    marks = _more_backticks(text)
    return f"{marks} {text} {marks}" if "`" in text else f"`{text}`"


def as_block(text: str) -> str:
    text = printable(text.replace("\r\n", "\n"))
    fence = _more_backticks(text).ljust(3, "`")
    return f"{fence}\n{text}\n{fence}"


def _piece(match: re.Match[str]) -> str:
    before, word, after = _WRAPPED.fullmatch(match[0]).groups()  # type: ignore[union-attr]  # Each text matches.
    is_safe = _CODE_SPAN.fullmatch(word) or (_HARMLESS.fullmatch(word) and not _REFERENCE.search(word))
    return match[0] if is_safe else f"{before}{as_code(word)}{after}"


def _more_backticks(text: str) -> str:
    return max(_BACKTICKS.findall(text), default="") + "`"
