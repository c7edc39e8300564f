"""Texts whose findings the tests of the gates know."""

FAULTY = "The cache is warm; the server starts fast.\n"  # One error with no safe fix.
OTHER_FAULTY = "Each worker holds one lock; no other thread waits for it.\n"
CLEAN = "The cache is warm. The server starts fast.\n"
FIXABLE = "Don't restart the server.\n"  # One error with a safe fix.
FIXED = "Do not restart the server.\n"

_SOUND_PARAGRAPH = (
    "The parser reads each file one time and keeps the tree in memory. "
    "A second run takes the tree from there and does no work on the disk."
)
FAULTY_PASSAGE = "The cache is warm; the server starts fast. The queue is empty; the workers sleep."
CLEAN_PASSAGE = "The cache is warm. The server starts fast. The queue is empty. The workers sleep."
UNFAITHFUL_PASSAGE = CLEAN_PASSAGE.replace("The workers", "The 12 workers")  # Clean, with an invented number.
FAULTY_REPLY = f"{_SOUND_PARAGRAPH}\n\n{FAULTY_PASSAGE}"  # 43 words and two errors.
CLEAN_REPLY = f"{_SOUND_PARAGRAPH}\n\n{CLEAN_PASSAGE}"


def rewrite_of(passage):
    """A model's answer to the question of a hold."""
    return f'<rewrite id="p1">{passage}</rewrite>'
