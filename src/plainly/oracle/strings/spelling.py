"""How JSON and YAML spell the text of a string. It reads the escapes, and writes new text with the same ones."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import msgspec

from plainly.alignment import Alignment
from plainly.oracle.finding import Edit
from plainly.oracle.source import LINE_END, Span
from plainly.oracle.strings.decoding import Decoding

Style = Literal["json", "double", "single", "plain", "flow", "folded", "literal"]
"""The others are the scalars of YAML. A flow scalar is a plain one between brackets or braces."""

ESCAPES_LINE_ENDS: tuple[Style, ...] = ("json", "double")
FOLDS_LINES: tuple[Style, ...] = ("single", "plain", "flow", "folded")
NEXT_ITEM = re.compile(r'"\s*+,\s*+"')  # A notebook holds one text as a list of strings.

_BREAK = rf"(?:{LINE_END.pattern})[ \t]*+"
_BACKSLASH = r"\\r\\n|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u.{4}|\\U.{8}|\\x..|\\."
_ESCAPES: dict[Style, re.Pattern[str]] = {
    "json": re.compile(rf"(?:\\r)?\\n(?:{NEXT_ITEM.pattern})*+|{NEXT_ITEM.pattern}|{_BACKSLASH}"),
    "double": re.compile(rf"(?:\\|[ \t]{{0,200}}+)(?:{_BREAK})++|{_BACKSLASH}"),
    "single": re.compile("''"),
}
_ENDS_THE_SCALAR: dict[Style, re.Pattern[str]] = {
    "plain": re.compile(r":(?!\S)|\s#", re.ASCII),
    "flow": re.compile(r":(?!\S)|\s#|[,\[\]{}]", re.ASCII),
}
_INDICATOR = re.compile(r"""[-?:](?!\S)|[,\[\]{}#&*!|>'"%@`]""")
_TOKEN = re.compile(r"\s+|\S+")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Spelling(msgspec.Struct, frozen=True):
    style: Style
    habits: tuple[tuple[str, str], ...] = ()  # The escape that the string already has for a character.

    def read(self, source: str) -> str:
        """For a part of the string that cuts no escape."""
        return self._decoding(source).text

    def written(self, text: str, old_source: str) -> str:
        """The source for a text in the place of `old_source`. Each word and each gap that stays keeps its bytes."""
        if self.style not in ESCAPES_LINE_ENDS:
            return text.replace("'", "''") if self.style == "single" else text
        old = self._decoding(old_source)
        olds, news = list(_TOKEN.finditer(old.text)), _TOKEN.findall(LINE_END.sub("\n", text))
        habits = dict(self.habits)
        pieces = ["".join(habits.get(one) or _escaped(one) for one in token) for token in news]
        for at, to, size in Alignment([token[0] for token in olds], news).get_matching_blocks():
            pieces[to : to + size] = (old.source_of(Span(*one.span())).of(old_source) for one in olds[at : at + size])
        return "".join(pieces)

    def mark_that_breaks(self, text: str, old_text: str) -> str | None:
        """A scalar with no quotes has no escapes, so some marks cannot stand in it."""
        if self.style not in _ENDS_THE_SCALAR:
            return None
        opener = None if _INDICATOR.match(old_text) else _INDICATOR.match(text)
        is_followed = old_text.endswith(":")  # By a tag, say. That colon was no fault.
        mark = _ENDS_THE_SCALAR[self.style].search(text + "." * is_followed) or opener
        return mark[0].strip() if mark else None

    def _decoding(self, source: str) -> Decoding:
        return Decoding(source, escapes_in(source, Span(0, len(source)), self.style))


def spelling_of(source: str, span: Span, style: Style, line_break: str) -> Spelling:
    """`line_break` is the source of a new line end, if the string alone does not show that."""
    habits = {"\n": line_break} if line_break else {}
    for escape, text in escapes_in(source, span, style) if style in ESCAPES_LINE_ENDS else ():
        if len(text) == 1 and text not in " \ufffd" and not LINE_END.search(source, *escape):
            habits.setdefault(text, escape.of(source))
    return Spelling(style, tuple(habits.items()))


def escapes_in(source: str, span: Span, style: Style) -> Iterator[Edit]:
    """The line ends and the indentation of the other styles stay, so that their paragraphs keep their width."""
    for match in _ESCAPES[style].finditer(source, *span) if style in _ESCAPES else ():
        yield Edit(Span(*match.span()), _text_of(match[0], style))


@lru_cache(maxsize=1024)
def _text_of(escape: str, style: Style) -> str:
    if style == "single":
        return "'"
    if style == "json" or escape.startswith("\\u"):  # Only JSON joins the two halves of a surrogate pair.
        text = "".join(json.loads(f'["{escape}"]'))
    else:
        import yaml

        text = yaml.safe_load(f'"{escape}"')
    return _SURROGATE.sub("\ufffd", LINE_END.sub("\n", text))


def _escaped(character: str) -> str:
    """YAML reads each escape of JSON. Its parsers differ on a raw character that does not print."""
    return json.dumps(character, ensure_ascii=not character.isprintable() and character <= "\uffff")[1:-1]
