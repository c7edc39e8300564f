"""The Markdown of Jupyter, where MathJax takes each pair of dollar signs for math."""

import re

from plainly.oracle.markup.markdown.blocks import MARKDOWN
from plainly.oracle.markup.markdown.inline import InlineScanner
from plainly.oracle.markup.markdown.reader import read_dialect
from plainly.oracle.markup.markdown.state import BlockState
from plainly.oracle.outline import Outline

_MATH = re.compile(r"\$(?:\\.|[^$\\`])++\$", re.DOTALL)


class _Scanner(InlineScanner):
    def _dollar(self, start: int) -> int:
        end = super()._dollar(start)
        return end if end > start + 1 else self._take(_MATH, start, "atom") or end

    def _backslash(self, start: int) -> int:
        """Markdown takes one backslash away, so an author doubles that of a delimiter."""
        for opener, closer in ((r"\\(", r"\\\\\)"), (r"\\[", r"\\\\\]")):
            if self._text.startswith(opener, start) and (found := self._ahead.find(closer, start, self._end)):
                return self._add(start, found.end, "atom")
        return super()._backslash(start)


def read_cell(text: str, path: str) -> Outline:
    return read_dialect(BlockState(text, path, MARKDOWN.parser, jsx=False), _Scanner)
