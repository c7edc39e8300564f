"""The YAML or TOML data at the top of a page."""

import re

from plainly.oracle.outline import Landmark, Outline
from plainly.oracle.source import Span, with_plain_line_ends

# A blank line after the opener, and then no key, makes the opener a horizontal rule.
_FRONT_MATTER = re.compile(
    r"\n*+(?:---[ \t]*+\n(?!\n++(?![\w-]++:))(?:.*+\n)*?(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*+\n(?:.*+\n)*?\+\+\+)[ \t]*+(?:\n|\Z)"
)
_LONGEST = 20_000
_COMMENT = re.compile(r"^#(.*)", re.MULTILINE)


def front_matter_of(source: str) -> str:
    """For a text with any line ends. The result has plain ones."""
    match = _FRONT_MATTER.match(with_plain_line_ends(source[:_LONGEST]).text)
    return match[0] if match else ""


def with_only_yaml_front_matter(source: str) -> str:
    """The start of the source, up to the marks that close its YAML. Empty for TOML."""
    data = front_matter_of(source).rstrip()
    return (
        source[: with_plain_line_ends(source[:_LONGEST]).to_source(len(data) - 3)] if data.endswith(("-", ".")) else ""
    )


def read_front_matter(text: str, outline: Outline) -> int:
    """Adds the front matter to the outline, and gives the offset where the page starts."""
    match = _FRONT_MATTER.match(text)
    if match is None:
        return 0
    outline.landmarks.append(Landmark("front matter", 0))
    outline.comments += [Span(*comment.span(1)) for comment in _COMMENT.finditer(match[0])]
    return match.end()
