"""Tells from the text of a file whether a program wrote all of it."""

import re

from plainly.oracle.formats import kind_of
from plainly.oracle.source import BOM, LINE_END
from plainly.project.generated.code import is_generated_code
from plainly.project.generated.pages import is_generated_page

_CODE_COMMENT = re.compile(r"\s*(?:#|//|/\*)")


def is_generated(text: str, name: str) -> bool:
    """A file that only talks about generated files, or that holds one generated block, is not generated."""
    text, kind = LINE_END.sub("\n", text.removeprefix(BOM)), kind_of(name) or "text"
    if kind.endswith("-source") or (kind == "text" and _CODE_COMMENT.match(text)):
        return is_generated_code(text, name)
    return is_generated_page(text, name, kind)
