"""A commit message as git stores it. A line that starts with "#" is prose too."""

from plainly.oracle.formats.commit_message import FORMAT as COMMIT_MESSAGE
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.commit import read_commit_message

    return read_commit_message(text, is_stored=True)


FORMAT = COMMIT_MESSAGE._replace(kind="stored-message", outline=_outline, file_names=())
