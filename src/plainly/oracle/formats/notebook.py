"""A Jupyter notebook. Its Markdown cells are the prose."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from plainly.oracle.formats.markdown import FORMAT as MARKDOWN
from plainly.oracle.outline import Outline

if TYPE_CHECKING:
    from plainly.oracle.strings.string_map import String


def _strings(source: str, path: str, keys: Sequence[str]) -> list["String"]:
    from plainly.oracle.strings.notebook import notebook_strings

    return notebook_strings(source, path)


FORMAT = MARKDOWN._replace(
    kind="notebook",
    outline=lambda text, path: Outline(),
    strings=_strings,
    suffixes=(".ipynb",),
    aliases=(),
    has_cells=True,
)
