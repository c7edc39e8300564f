"""The comments of a Vue or Svelte component."""

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.comments.languages import outline_in

    return outline_in("components", text, path)


FORMAT = Format(
    "component",
    _outline,
    suffixes=(".vue", ".svelte"),
    is_code=True,
    comment=("// ", ""),
    other_comments=(("<!-- ", " -->"),),
    usual_width=80,
)
