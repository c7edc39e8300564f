"""Finds the end of code that a doc comment marks as code."""

import re
from collections.abc import Sequence

from plainly.oracle.markup.indented_blocks import Line, end_of_paragraph

_DELIMITERS = [
    (re.compile(opener), re.compile(closer))
    for opener, closer in {
        r"```(?!.*`)|````": r"```$",
        r"~~~(?!~{4})": r"~~~$",
        r"(?:<\w+>\s*)?<pre\b": r"</pre>",
        r"<code\b[^<>]*>(?!.*</code>\s*[^\s<])": r"</code>",
        r"<table\b": r"</table>",
        r"<!\[CDATA\[": r"\]\]>",
        r"[@\\](?:code|verbatim|dot|msc|startuml|f\[)(?!\w)": r"[@\\](?:end\w+|f\])",
        r"\{@(?:snippet|code)\b[^}]*$": r"^\}",
        r"\{\{\{": r"\}\}\}",
        r"\{@inject-html\}": r"\{@end-inject-html\}",
        r"\$\$$": r"\$\$$",
        r"=begin\s": r"^=end\b",
    }.items()
]
# Click shows the paragraph after a "\b" with its own line breaks.
_SESSION = re.compile(
    r">>>(?: |$)|(?:\$|irb>|scala>|iex(?:\(\S*\))?>|>>) \S"
    r"|=for\s|(?:Unordered o|Expected o|O)utput:$|Expected:$|:?call-seq:|(?:\\b|\x08)$"
)


def end_of_example(lines: Sequence[Line], index: int) -> int | None:
    """The index after the code that starts at a line, or None if no code starts there."""
    text = lines[index].text
    if _SESSION.match(text):
        return end_of_paragraph(lines, index)
    for opener, closer in _DELIMITERS:
        if start := opener.match(text):
            if closer.search(text, start.end()):
                return index + 1
            ends = (end + 1 for end in range(index + 1, len(lines)) if closer.search(lines[end].text))
            return next(ends, len(lines))
    return None


def starts_example(line: Line) -> bool:
    return bool(_SESSION.match(line.text)) or any(opener.match(line.text) for opener, _ in _DELIMITERS)
