"""The comments of languages that write them with `#`, and their docstrings."""

from pathlib import PurePath

from plainly.oracle.format import Format
from plainly.oracle.formats._named_keys import in_yaml_file
from plainly.oracle.outline import Outline

_SUFFIXES = ".py .pyi .sh .bash .zsh .rb .pl .yaml .yml .toml"
_LANGUAGES = {
    ".ps1": "powershell",
    ".psm1": "powershell",
    ".ex": "elixir",
    ".exs": "elixir",
    ".r": "r",
}


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.comments import outline_of_comments

    suffix = PurePath(path).suffix.lower()
    # Each lexer loads only for its own languages.
    if suffix in _LANGUAGES:
        from plainly.oracle.markup.comments.languages import outline_in

        return outline_in(_LANGUAGES[suffix], text, path)
    if suffix in (".py", ".pyi"):
        from plainly.oracle.markup.comments.python import python_comments

        return outline_of_comments(text, python_comments(text), suffix)
    if suffix in (".sh", ".bash"):
        from plainly.oracle.markup.comments.syntax_trees import shell_comments

        return outline_of_comments(text, shell_comments(text, path), suffix)
    from plainly.oracle.markup.comments.hash_lexers import hash_comments

    return outline_of_comments(text, hash_comments(text, suffix), suffix)


FORMAT = Format(
    "hash-source",
    _outline,
    suffixes=(*_SUFFIXES.split(), *_LANGUAGES),
    strings=in_yaml_file,
    is_code=True,
    comment=("# ", ""),
    usual_width=79,
)
