"""The lines in brackets above a block, which say what the block is."""

import re
from dataclasses import dataclass, field

_ATTRIBUTE = re.compile(r"""[ \t]*+(?:([\w-]++)[ \t]*+=[ \t]*+)?(?:"([^"]*+)"|'([^']*+)'|([^,]*+))[^,]*+,?""")
_STYLE = re.compile(r"[^#.%]*")
_VERBATIM_STYLES = frozenset({"source", "listing", "literal", "verse"})
# An extension can add any style, and most of those draw a diagram. So each other style counts as code.
_PROSE_STYLES = frozenset(
    {"", "normal", "lead", "abstract", "partintro", "open", "example", "sidebar", "quote", "tabs"}
    | {"note", "tip", "important", "warning", "caution"}
    | {"horizontal", "qanda", "glossary", "bibliography", "appendix", "preface", "discrete", "float"}
)


@dataclass
class Attributes:
    style: str = ""
    named: dict[str, str] = field(default_factory=dict)
    has_hard_breaks: bool = False
    has_looks: bool = False  # A style, a role or an option. A second paragraph would not get them.
    is_empty: bool = True  # Also no title and no anchor.

    def add(self, line: str) -> None:
        self.is_empty = False
        if line.startswith("[["):
            return
        self.has_looks |= not re.fullmatch(r"\[(?:#[\w:{}-]++|id=[^,]+)\]", line)
        self.has_hard_breaks |= "hardbreaks" in line
        for index, (name, *values) in enumerate(_ATTRIBUTE.findall(line[1:-1])):
            value = "".join(values).strip()
            if name:
                self.named[name] = value
            elif index == 0 and (style := _STYLE.match(value)) and style[0]:
                self.style = style[0].lower()

    @property
    def is_verbatim(self) -> bool:
        """Such a style also turns a list or a title into code."""
        return self.style in _VERBATIM_STYLES

    @property
    def allows_prose(self) -> bool:
        return self.style in _PROSE_STYLES
