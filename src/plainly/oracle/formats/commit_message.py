"""A commit message."""

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.commit import read_commit_message

    return read_commit_message(text)


FORMAT = Format(
    "commit-message",
    _outline,
    file_names=("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG"),
    is_message=True,
    has_bare_data=True,
    has_bare_paragraphs=True,
    has_heading_anchors=False,
    comment=("# ", ""),
    usual_width=72,
)
