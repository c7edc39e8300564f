"""Tells from the text of a file whether a program wrote all of it."""

import re

from plainly.oracle.formats import resolve_format
from plainly.oracle.source import BOM, LINE_END
from plainly.project.generated.code import is_generated_code
from plainly.project.generated.pages import is_generated_page

_CODE_COMMENT = re.compile(r"\s*(?:#|//|/\*)")


def is_generated(text: str, name: str) -> bool:
    """A file that only talks about generated files, or that holds one generated block, is not generated."""
    text, file_format = LINE_END.sub("\n", text.removeprefix(BOM)), resolve_format(name, None)
    if file_format.is_code or (file_format.can_be_code and _CODE_COMMENT.match(text)):
        return is_generated_code(text, name)
    return is_generated_page(text, name, is_html=file_format.html == "whole")
