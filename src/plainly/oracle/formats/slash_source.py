"""The comments of languages that write them with `//` and `/* */`."""

from pathlib import PurePath

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline

_SUFFIXES = ".go .rs .java .c .h .cpp .hpp .cc .cs .swift .kt .scala"
_LANGUAGES = {".php": "php", ".dart": "dart"}
_SCRIPT_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".tsx", ".ts", ".mts", ".cts")


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.comments import outline_of_comments

    suffix = PurePath(path).suffix.lower()
    # Each lexer loads only for its own languages.
    if suffix in _LANGUAGES:
        from plainly.oracle.markup.comments.languages import outline_in

        return outline_in(_LANGUAGES[suffix], text, path)
    if suffix in _SCRIPT_SUFFIXES:
        from plainly.oracle.markup.comments.syntax_trees import script_comments

        return outline_of_comments(text, script_comments(text, path, with_jsx=not suffix.endswith("ts")), suffix)
    from plainly.oracle.markup.comments.slash_lexers import slash_comments

    return outline_of_comments(text, slash_comments(text, suffix), suffix)


FORMAT = Format(
    "slash-source",
    _outline,
    suffixes=(*_SCRIPT_SUFFIXES, *_SUFFIXES.split(), *_LANGUAGES),
    is_code=True,
    comment=("// ", ""),
    usual_width=80,
)
