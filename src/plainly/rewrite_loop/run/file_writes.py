"""Puts a new text into the file that the old text came from."""

from plainly.errors import PlainlyError
from plainly.files import replace_text
from plainly.project.source import Source


def needs_write(source: Source, text: str) -> bool:
    return source.path is not None and text != source.text


def write_file(source: Source, text: str, errors: list[str]) -> bool:
    """Whether the file got the new text. One file that fails does not stop the others."""
    if source.path is None or not needs_write(source, text):
        return False
    try:
        replace_text(source.path, source.text, text)
    except PlainlyError as error:
        errors.append(str(error))
        return False
    return True
