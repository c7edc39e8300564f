"""The inline markup that Pandoc adds: citations, attributes, notes, raw TeX, and code that knitr or Quarto runs."""

import re
from collections.abc import Container

from markdown_it import MarkdownIt

from plainly.oracle.markup.inline_markup import Markup
from plainly.oracle.markup.markdown.inline import TEX_IN_LINES, InlineScanner
from plainly.oracle.markup.markdown.pandoc.state import MATH
from plainly.oracle.markup.markdown.tex import TeX
from plainly.oracle.outline import Landmark, Mark
from plainly.oracle.source import Span

_ATTRIBUTE = r"""[#.][\w:.-]++|-|=\w++|[\w:.-]++=(?:"(?:\\.|[^"\\])*+"|'[^']*+'|`[^`]*+`|[^\s{}]*+)"""
_ATTRIBUTES = re.compile(rf"\{{\s*+(?:(?:{_ATTRIBUTE})[\s,]*+)*+\}}")
_LINE_END = re.compile(r"[ \t]*+(?:\n|$)")
_OTHER_LANGUAGE = re.compile(r"""\blang=(?!["']?en\b)""")
# The target of a link can hold spaces and inline code.
_IN_TARGET = r"""\\.|`[^`]*+`|(?<=\s)"[^"]*+"(?=\s*+\))|[^()]"""
_TARGET = rf"\((?:{_IN_TARGET}|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_KEY = re.compile(
    r"(?<![^\W_])@(?:\{[^\s{}]++\}|\w(?:\w|[:.#$%&+?<>~/-](?=\w))*+)"
    r"(?:\s?\[(?!\^)[^\[\]]*+\](?![(\[{]))?"  # A place in the work, as in `@knuth [p. 3]`.
)
_BOOKDOWN_LABEL = re.compile(r"\\@ref\([^\s()]++\)|\((?:ref:|\\?#\w++:)[\w/:-]++\)|\((?:PART\\?\*?|APPENDIX)\)")
_RAISED_OR_LOWERED = re.compile(r"(?<!~)([~^])(?:\\.|[^\s~^\\`\[\]$])++\1(?!~)")
_LABEL = re.compile(r"\[(?![@^])[^\[\]]*+\]")
_COMMAND = re.compile(r"\\[a-zA-Z]++\*?")
_HARD_SPACE = re.compile(r"\\ [^\s<]")
_OPTIONS = re.compile(r"\[[^\[\]]*+\]")
_COMMANDS_WITH_A_NAME = (r"\def", r"\let", r"\newcommand", r"\renewcommand")
# As a word, a mark right after a full stop would join two sentences.
_NO_WORD = re.compile(r"\\(?:index|label|footnote)\b|(?<=[a-z)\"”`][.!?])(?:\[-?@|\^|\\cite)")
# A line break can end a statement, or hide the code from knitr.
_CODE_THAT_RUNS = r"`(?:r|\{\w++\})[\s#]"


def command_end(text: str, tex: TeX, start: int, limit: int) -> int | None:
    """The end of a TeX command with its arguments."""
    name = _COMMAND.match(text, start, limit)
    if name is None:
        return None
    if end := tex.environment_end(start, limit):
        return end
    macro = _COMMAND.match(text, name.end(), limit) if name[0] in _COMMANDS_WITH_A_NAME else None
    position = (macro or name).end()
    while True:
        options = _OPTIONS.match(text, position, limit)
        after = options.end() if options else tex.group_end(position, limit)
        if after is None:
            return position
        position = after


class PandocScanner(InlineScanner):
    _markup_start = re.compile(r"[\\`*_~\[\]<{&$@^]|!\[|://|www\.|  \n|\((?=ref:|\\?#|PART|APPENDIX)")
    _target = re.compile(rf"{_TARGET}(?:{_ATTRIBUTES.pattern})?")
    _keeps_its_lines = re.compile(f"{_CODE_THAT_RUNS}|{TEX_IN_LINES.pattern}")

    def __init__(self, text: str, parser: MarkdownIt, references: Container[str], *, jsx: bool) -> None:
        super().__init__(text, parser, references, jsx=jsx)
        self._last_key = -1
        self._handlers |= {
            "@": self._key,
            "(": lambda start: self._take(_BOOKDOWN_LABEL, start, "atom") or start + 1,
            "~": lambda start: self._take(_RAISED_OR_LOWERED, start, "atom") or self._delimiter(start),
            "^": self._caret,
        }

    def scan(self, span: Span) -> tuple[list[Markup], list[Mark]]:
        pieces, marks = super().scan(span)
        return [one._replace(kind="hidden") if self._is_no_word(one) else one for one in pieces], marks

    def _is_no_word(self, piece: Markup) -> bool:
        return piece.kind == "atom" and bool(_NO_WORD.match(self._text, piece.start, piece.end))

    def _key(self, start: int) -> int:
        self._last_key = start
        return self._take(_KEY, start, "atom") or start + 1

    def _url(self, start: int) -> int:
        end = super()._url(start)
        command = _COMMAND.search(self._text, start, end)
        return command.start() if command else end

    def _backslash(self, start: int) -> int:
        if end := self._take(_BOOKDOWN_LABEL, start, "atom"):
            return end
        if end := command_end(self._text, self._tex, start, self._end):
            return self._add(start, end, "atom")
        if self._text.startswith("\\[", start) and (closer := self._ahead.find(r"\\\]", start, self._end)):
            return self._add(start, closer.end, "atom")
        if _HARD_SPACE.match(self._text, start, self._end):
            return self._add(start, start + 2, "put", " ")
        return super()._backslash(start)

    def _code(self, start: int, role_start: int | None = None) -> int:
        end = super()._code(start, role_start)
        is_code = self._pieces and self._pieces[-1].end == end
        if is_code and (attributes := _ATTRIBUTES.match(self._text, end, self._end)):
            return self._add(self._pieces.pop().start, attributes.end(), "atom")
        return end

    def _dollar(self, start: int) -> int:
        return self._take(MATH, start, "atom") or super()._dollar(start)

    def _brace(self, start: int) -> int:
        attributes = _ATTRIBUTES.match(self._text, start, self._end)
        if attributes and _LINE_END.match(self._text, attributes.end(), self._end):
            # Only at the end of a heading or a caption do they show as nothing.
            self.landmarks.append(Landmark("attributes", start))
            return self._add(start, attributes.end(), "hidden")
        return self._add(start, attributes.end(), "atom") if attributes else self._markup(start)

    def _caret(self, start: int) -> int:
        if self._text.startswith("^[", start, self._end):
            return self._push_bracket(Span(start, start + 2))
        return self._take(_RAISED_OR_LOWERED, start, "atom") or start + 1

    def _close_bracket(self, start: int) -> int:
        if not self._brackets:
            return start + 1
        opener, after = self._brackets[-1].opener, start + 1
        if self._text[opener.start] == "^":
            return self._note(start)
        attributes = _ATTRIBUTES.match(self._text, after, self._end)
        if attributes and self._text[opener.start] == "[" and not _OTHER_LANGUAGE.search(attributes[0]):
            self._pair_delimiters(self._brackets.pop().delimiters)
            self._add_mark(Mark("other", opener, Span(start, attributes.end())))
            return attributes.end()
        if self._target.match(self._text, after, self._end) or _LABEL.match(self._text, after, self._end):
            return super()._close_bracket(start)
        if self._text[start - 1] == "." and self._last_key < opener.start and not attributes:
            return super()._close_bracket(start)
        # It is a citation, or it can be a link to the heading with these words in any page of the book.
        return self._make_atom(self._brackets.pop(), attributes.end() if attributes else after)

    def _note(self, start: int) -> int:
        """The rules read a note as a parenthesis, so it neither ends its sentence nor makes it longer."""
        bracket = self._brackets.pop()
        self._pair_delimiters(bracket.delimiters)
        caret = bracket.opener.start
        self.landmarks.append(Landmark("note", caret))
        self._add(caret, caret + 1, "put", " ")
        self._add(caret + 1, caret + 2, "put", "(")
        return self._add(start, start + 1, "put", ")")
