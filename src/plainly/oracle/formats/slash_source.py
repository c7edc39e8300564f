"""The comments of languages that write them with `//` and `/* */`."""

from pathlib import PurePath

from plainly.oracle.formats.comments import outline_of_comments
from plainly.oracle.outline import Outline

_SCRIPT_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".tsx", ".ts", ".mts", ".cts")


def outline(text: str, path: str) -> Outline:
    suffix = PurePath(path).suffix.lower()
    # Each lexer loads only for its own languages.
    if suffix in _SCRIPT_SUFFIXES:
        from plainly.oracle.formats.comments.syntax_trees import script_comments

        return outline_of_comments(text, script_comments(text, path, with_jsx=not suffix.endswith("ts")), suffix)
    from plainly.oracle.formats.comments.slash_lexers import slash_comments

    return outline_of_comments(text, slash_comments(text, suffix), suffix)
