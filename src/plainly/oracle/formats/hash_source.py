"""The comments of languages that write them with `#`, and their docstrings."""

from pathlib import PurePath

from plainly.oracle.formats.comments import outline_of_comments
from plainly.oracle.outline import Outline


def outline(text: str, path: str) -> Outline:
    suffix = PurePath(path).suffix.lower()
    # Each lexer loads only for its own languages.
    if suffix in (".py", ".pyi"):
        from plainly.oracle.formats.comments.python import python_comments

        return outline_of_comments(text, python_comments(text), suffix)
    if suffix in (".sh", ".bash"):
        from plainly.oracle.formats.comments.syntax_trees import shell_comments

        return outline_of_comments(text, shell_comments(text, path), suffix)
    from plainly.oracle.formats.comments.hash_lexers import hash_comments

    return outline_of_comments(text, hash_comments(text, suffix), suffix)
