"""Finds the inline markup of Markdown, with the source offsets that markdown-it's own inline parser does not keep."""

import re
from collections.abc import Callable, Container
from string import punctuation
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

from plainly.oracle.markup.embedded import Embedded
from plainly.oracle.markup.inline_markup import CodeSpans, Kind, Lookahead, Markup
from plainly.oracle.markup.markdown.emphasis import delimiters_at, paired_marks
from plainly.oracle.markup.markdown.tex import TeX
from plainly.oracle.outline import Landmark, Mark
from plainly.oracle.source import Span

_MARKUP_START = re.compile(r"[\\`*_~\[\]<{&$]|!\[|://|www\.|\+\+|  \n")
_BACKTICKS = re.compile("`+")
_ROLE = re.compile(r"\{[\w:+.-]+\}(?=`)")
_ATTRIBUTES = re.compile(r"\{(?::|[ ]?[.#][a-zA-Z]|[ ]?[\w-]+=[^=])[^{}\n]*+(?<!#)\}")
_AUTOLINK = re.compile(r"<(?:[a-zA-Z][a-zA-Z0-9+.-]{1,31}:[^\s<>]*+|[^\s<>@]++@[\w.-]++)>")
_REST_OF_URL = re.compile(r"(?:[^\s<>`\[\]{]|\[[^\s\[\]]*+\](?![(\[]))*+")
_DOLLAR_MATH = re.compile(
    r"\$\$(?:\\.|[^$\\]|(?<=\s)\$[^$\s][^$]*+\$(?=[\s}]))++\$\$|\$`[^`]++`\$"
    # Math touches a word in 10$^3$, $\mu$m and $n$th.
    r"|\$(?:[\^_]|\\[a-zA-Z])(?:\\.|[^$\\`])*+(?<![\s(])\$(?![\d_])|(?<![\w$])\$(?!\s)[^$`]++(?<!\s)\$(?=th\b)"
    # With spaces inside the dollar signs, only a TeX command or an operator shows that this is math.
    r"|(?<![\w$])\$(?:(?![\s$])(?:\\.|[^$\\`])++(?<![\s(])|(?= [^$]*[\\=^_]) [^$`]++)\$(?!\w)",
    re.DOTALL,
)
_PRICE = re.compile(r"\$\d[\d.,]*+[kKmM]?[;:,.)]?\s+[a-zA-Z]{2}")
_KEYS = re.compile(r"(?<![\w+])\+\+[\w-]++(?:\+[\w-]++)*+\+\+")
_NOTE_REFERENCE = re.compile(r"\[\^[^\s\[\]]++\]")
_CITATION = re.compile(r"\[(?:[^\[\]@]{0,80}[\s-]|-?)@[\w{][^\[\]]{0,500}+\](?![(\[])")
_WIKI_LINK = re.compile(r"!?\[\[[^\[\]\n]++\]\](?![(\[])")
_LABEL = re.compile(r"\[([^\[\]]{0,999})\]")
_TARGET = re.compile(
    r"\(\s*+(?:<[^<>\n]*+>|(?:\{[{%][^{}\n]*+\}\}?|\\.|[^\s()]|\((?:[^\s()]|\([^\s()]*+\))*+\))*+)"
    r"""(?:\s++(?:"(?:\\.|[^"])*+"|'(?:\\.|[^'])*+'|\([^()]*+\)|=\d*x\d*))?\s*+\)"""
)
_NOT_EMPHASIS = re.compile(
    r"(?<=/)\*\*?(?=/|\.\w)|(?<!\w)__(?:[a-z_]+?__(?=\.\w|\(|/)|(?:init|main|name|all|file|doc|dict|class|call|str|repr|"
    r"eq|hash|len|iter|next|enter|exit|new|slots|version|future|pycache|tests|proto|[gs]et(?:attr|item)?)__(?!\w))"
)
_NEXT_LETTER = re.compile(r"\s*+[a-z]")
# A line break ends a comment in TeX, and an author sets each row of a formula on its own line.
TEX_IN_LINES = re.compile(r"\A(?=[$\\])[\s\S]*?(?:(?<!\\)%|\\\\|\\begin)")
_LONGEST_LABEL = 999


class Bracket(NamedTuple):
    opener: Span
    pieces: int  # How many of each the scanner had at the bracket.
    marks: int
    delimiters: int


class InlineScanner:
    """Each handler gets the offset of a character that can start markup, and gives the offset to go on from."""

    _markup_start = _MARKUP_START
    _target = _TARGET
    _keeps_its_lines = TEX_IN_LINES

    def __init__(self, text: str, parser: MarkdownIt, references: Container[str], *, jsx: bool) -> None:
        self.landmarks: list[Landmark] = []
        self._text = text
        self._references = references
        self._state = StateInline(text, parser, {}, [])
        self._embedded = Embedded(text, jsx=jsx)
        self._ahead = Lookahead(text)
        self._tex = TeX(text)
        self._handlers: dict[str, Callable[[int], int]] = {
            **dict.fromkeys("*_~", self._delimiter),
            **dict.fromkeys("[!", self._open_bracket),
            **dict.fromkeys(":w", self._url),
            **dict.fromkeys("<&", self._markup),
            "]": self._close_bracket,
            "`": self._code,
            "{": self._brace,
            "\\": self._backslash,
            "$": self._dollar,
            "+": lambda start: self._take(_KEYS, start, "atom") or start + 2,
            " ": lambda start: self._hard_break(start, start + 3),
        }

    def scan(self, span: Span) -> tuple[list[Markup], list[Mark]]:
        self._span = span
        self._end = self._state.posMax = span.end
        self._pieces: list[Markup] = []
        self._marks: list[Mark] = []
        self._delimiters: list[Delimiter] = []
        self._brackets: list[Bracket] = []
        self._code_spans: CodeSpans | None = None
        position = span.start
        while match := self._markup_start.search(self._text, position, span.end):
            position = self._handlers[match[0][0]](match.start())
        self._pair_delimiters(0)
        self._pieces.sort()
        for piece in self._pieces:
            self._note_line_breaks(piece)
        return self._pieces, self._marks

    def _note_line_breaks(self, piece: Markup) -> None:
        source = self._text[piece.start : piece.end]
        if piece.kind == "atom" and "\n" in source and self._keeps_its_lines.search(source):
            self.landmarks += [Landmark("break in code", piece.start + at.start()) for at in re.finditer("\n", source)]

    def _add(self, start: int, end: int, kind: Kind, value: str = "") -> int:
        self._pieces.append(Markup(start, end, kind, value))
        return end

    def _take(self, pattern: re.Pattern[str], start: int, kind: Kind) -> int | None:
        match = pattern.match(self._text, start, self._end)
        return self._add(start, match.end(), kind) if match else None

    def _add_mark(self, mark: Mark) -> None:
        self._marks.append(mark)
        self._add(*mark.opener, "hidden")
        self._add(*mark.closer, "hidden")

    def _hard_break(self, start: int, end: int) -> int:
        """It ends a sentence, unless a lower-case word goes on with it."""
        self.landmarks.append(Landmark("hard break", start))
        goes_on = _NEXT_LETTER.match(self._text, end, self._end)
        return self._add(start, end, "put", " ") if goes_on else self._add(start, end, "stop")

    def _backslash(self, start: int) -> int:
        escaped = self._text[start + 1 : min(start + 2, self._end)]
        if escaped == "\n":
            return self._hard_break(start, start + 2)
        if escaped == "(" and (closer := self._ahead.find(r"\\\)", start, self._end)):
            return self._add(start, closer.end, "atom")
        if escaped == "b" and (end := self._tex.environment_end(start, self._end)):
            return self._add(start, end, "atom")
        return self._add(start, start + 2, "put", escaped) if escaped and escaped in punctuation else start + 1

    def _code(self, start: int, role_start: int | None = None) -> int:
        run = _BACKTICKS.match(self._text, start, self._end)
        opener = Span(start, run.end() if run else start)
        self._code_spans = self._code_spans or CodeSpans(self._text, self._span)
        end = self._code_spans.end_of(opener)
        return self._add(start if role_start is None else role_start, end, "atom") if end else opener.end

    def _dollar(self, start: int) -> int:
        is_price = _PRICE.match(self._text, start, self._end)
        return (not is_price and self._take(_DOLLAR_MATH, start, "atom")) or start + 1

    def _url(self, start: int) -> int:
        """Passes over a bare URL, so that its stars and underscores stay in it."""
        rest = _REST_OF_URL.match(self._text, start, self._end)
        return start + max(len(rest[0].rstrip("*_~.,;:!?)\"'\\") if rest else ""), 1)

    def _brace(self, start: int) -> int:
        if role := _ROLE.match(self._text, start, self._end):
            return self._code(role.end(), start)
        return self._take(_ATTRIBUTES, start, "hidden") or self._markup(start)

    def _markup(self, start: int) -> int:
        if end := self._take(_AUTOLINK, start, "atom"):
            return end
        piece = self._embedded.at(start, self._end)
        if piece is None:
            return start + 1
        self._pieces.append(piece)
        return piece.end

    def _delimiter(self, start: int) -> int:
        if literal := _NOT_EMPHASIS.match(self._text, start, self._end):
            return literal.end()
        delimiters, end = delimiters_at(self._state, start)
        self._delimiters += delimiters
        return end

    def _pair_delimiters(self, first: int) -> None:
        for mark in paired_marks(self._state, self._delimiters[first:]):
            self._add_mark(mark)
        del self._delimiters[first:]

    def _open_bracket(self, start: int) -> int:
        if end := self._take(_NOTE_REFERENCE, start, "hidden") or self._take(_WIKI_LINK, start, "atom"):
            return end
        if end := self._take(_CITATION, start, "atom"):
            return end
        is_image = self._text[start] == "!"
        if is_image and self._text.startswith("^", start + 2):
            return start + 1
        return self._push_bracket(Span(start, start + 1 + is_image))

    def _push_bracket(self, opener: Span) -> int:
        self._brackets.append(Bracket(opener, len(self._pieces), len(self._marks), len(self._delimiters)))
        return opener.end

    def _close_bracket(self, start: int) -> int:
        if not self._brackets:
            return start + 1
        bracket = self._brackets.pop()
        opener, after = bracket.opener, start + 1
        target = self._target.match(self._text, after, self._end)
        label = None if target else _LABEL.match(self._text, after, self._end)
        if label and (label[1].startswith("^") or self._is_index(opener, label[1])):
            label = None
        end = tail.end() if (tail := target or label) else after
        # Where the text is also the label, a change of the text would break the link.
        is_own_label = not label[1] if label else not target and self._is_defined(opener.end, start)
        # A site fills a link that has no text with the title of its target.
        if is_own_label or (tail and (self._text[opener.start] == "!" or (target and opener.end == start))):
            return self._make_atom(bracket, end)
        if tail:
            self._pair_delimiters(bracket.delimiters)
            self._add_mark(Mark("link", opener, Span(start, end)))
        return end

    def _make_atom(self, bracket: Bracket, end: int) -> int:
        del self._pieces[bracket.pieces :], self._marks[bracket.marks :], self._delimiters[bracket.delimiters :]
        return self._add(bracket.opener.start, end, "atom")

    def _is_index(self, opener: Span, label: str) -> bool:
        """`rows[0][1]` is no link. Other labels need no definition, because site generators supply their own."""
        follows_word = self._text[opener.start - 1 : opener.start].isalnum()
        return follows_word and normalizeReference(label) not in self._references

    def _is_defined(self, start: int, end: int) -> bool:
        return end - start <= _LONGEST_LABEL and normalizeReference(self._text[start:end]) in self._references
