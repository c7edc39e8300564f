"""Where a paragraph can end in Pandoc, which reads the inline markup before it looks for the next block."""

import re

from plainly.oracle.markup.markdown.state import BlockState

_IN_PARAGRAPH = r"(?!\n[ \t>]*+(?:\n|```))"
_INLINE_CODE = r"`(?:r[ #]|\{\w++\}[ \t])"
_IN_MATH = rf"\\.|{_INLINE_CODE}[^`]*+`"
_TEXT_IN_MATH = r"\\(?:text\w*+|mbox)\{[^{}]*+\}"
MATH = re.compile(
    rf"\$\$(?:{_IN_PARAGRAPH}(?:{_IN_MATH}|[^$\\]|\$(?!\$)))++\$\$"
    rf"|\$(?![\s$])(?:{_IN_PARAGRAPH}(?:{_TEXT_IN_MATH}|{_IN_MATH}|[^$\\`]))++(?<!\s)\$(?!\d)",
    re.DOTALL,
)
_CODE = re.compile(rf"(``++)[^`\n]*+(?:`[^`\n]++){{0,9}}+\1|`(?:{_IN_PARAGRAPH}[^`])++`(?!`)")
_OPENER = re.compile(r"\\begin\{|\\.|`++|\$\$?|<!--")


class PandocState(BlockState):
    def line_after(self, line: int) -> int:
        if line < self.html_until:
            return super().line_after(line)
        position, limit = self.start_of(line), self.eMarks[self.lineMax - 1]
        while opener := _OPENER.search(self.src, position, self.eMarks[line]):
            end = self._end_of(opener, limit) or opener.end()
            # The items of a list are cut apart first, so a stray mark in one of them pairs with none in the next.
            if end > self.eMarks[line] and opener[0] in ("`", "$") and self.is_in_list:
                end = opener.end()
            position, line = end, self.line_at(end)
        return line + 1

    def _end_of(self, opener: re.Match[str], limit: int) -> int | None:
        if opener[0] == "<!--":
            comment = self.embedded.at(opener.start(), limit)
            return comment.end if comment else None
        if opener[0][0] == "\\":
            return self.tex.environment_end(opener.start(), limit)
        found = (MATH if opener[0][0] == "$" else _CODE).match(self.src, opener.start(), limit)
        return found.end() if found else None
