"""Counts the denials in a row of each file and each message, so that none is denied without end."""

from collections.abc import Sequence

from plainly.gates.host_session import HostSession
from plainly.gates.subjects import Subject
from plainly.gates.word_runs import checksum, words_of

_SAME_MESSAGE = 0.5  # The share of words that a new draft keeps.
_MOST_WORDS = 300


def count_denial(subjects: Sequence[Subject], stopped: Sequence[Subject], session: HostSession, most: int) -> bool:
    """Say whether the call stops for the subjects in `stopped`. It does not if each of them reached the cap."""
    counts = {subject.target.key: _denials_so_far(subject, session) for subject in stopped}
    for subject in subjects:
        session.denials.pop(subject.target.key, None)
        session.denied_words.pop(subject.target.key, None)
    if all(count >= most for count in counts.values()):
        return False
    session.denials |= {key: count + 1 for key, count in counts.items()}
    session.denied_words |= {one.target.key: _words(one) for one in stopped if not one.target.is_file}
    return True


def _denials_so_far(subject: Subject, session: HostSession) -> int:
    """All commit messages have one name, so only their words tell a new draft from another commit."""
    key = subject.target.key
    if earlier := set(session.denied_words.get(key, ())):
        words = _words(subject)
        if len(earlier.intersection(words)) < _SAME_MESSAGE * max(len(earlier), len(words)):
            return 0
    return session.denials.get(key, 0)


def _words(subject: Subject) -> list[int]:
    words = (word for word in words_of(subject.change.after) if word.isalnum())
    return list(dict.fromkeys(map(checksum, words)))[:_MOST_WORDS]
