"""The languages whose comments have conventions of their own. Each module has `comments_of` and a `DIALECT`."""

from importlib import import_module

from plainly.oracle.markup.comments import outline_of_comments
from plainly.oracle.outline import Outline


def outline_in(language: str, text: str, path: str) -> Outline:
    """`language` is the name of a module here. Only that one loads."""
    module = import_module(f"{__name__}.{language}")
    return outline_of_comments(text, module.comments_of(text, path), "", module.DIALECT)
