"""A small part of Typst: a line that starts with # is code."""

from plainly.oracle.format import Format
from plainly.oracle.outline import Landmark, Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.unmarked_text import lines_of, read_lines

    result, lines = Outline(), list(lines_of(text))
    code = [line for line in lines if text.startswith("#", *line) and "plainly-" not in line.of(text)]
    result.landmarks += [Landmark(line.of(text), line.start) for line in code]
    read_lines(text, [line for line in lines if line not in code], result)
    return result


FORMAT = Format("typst", _outline, suffixes=(".typ",), is_documentation=True)
