import re
from collections.abc import Iterator
from itertools import zip_longest

from plainly.oracle.document import Paragraph
from plainly.oracle.rule import Problem, rule
from plainly.settings import Settings

_SUBJECT = r"(?:it|this|that|they|these|we|you)"
_BREAK = r"(?:[,;:.!]| ?[—–]| ?--?(?= )|--) ?(?:but )?"
_CLAIM = r"[^.!?;:—–]{1,120}?"
_MERELY = r"(?:just|merely|simply|only)"
_BE_NOT = r"(?:\b(?:is|are|was|were)(?: not|n't)|'(?:s|re) not)"
_IT_IS = rf"{_SUBJECT}(?:'s|'re| is| are| was| were)\b(?! not)"
_PATTERNS = [
    rf"(?P<denial>{_BE_NOT} {_MERELY}) {_CLAIM}{_BREAK}{_IT_IS}",
    rf"(?P<denial>{_BE_NOT} about) {_CLAIM}{_BREAK}{_IT_IS} about\b",
    rf"(?P<denial>{_BE_NOT} (?:just|merely)) {_CLAIM} but\b",
    rf"(?P<denial>(?:\b(?:is|are)|'s|'re) more than just) {_CLAIM}{_BREAK}{_IT_IS}",
    rf"(?P<denial>\b(?:does|did)(?: not|n't) (?:just|merely)) {_CLAIM}{_BREAK}(?:it|this)\b",
    rf"(?P<denial>\b(?:do|did)(?: not|n't) (?:just|merely)) {_CLAIM}{_BREAK}(?:they|we)\b",
]
_TRIGGER = re.compile(rf"(?:not|n't|than) (?:{_MERELY}|about) ", re.IGNORECASE)


@rule("not-just", Paragraph, levels="WEEEE", is_habit=True, aliases=("not_just",))
def not_just(paragraph: Paragraph, settings: Settings) -> Iterator[Problem]:
    """Say what a thing is, with no "not just" before it.

    The pattern denies a claim that nobody made, only to make the real claim sound large.

    Bad: The tool is not just a linter, it is a formatter.
    Good: The tool is a linter and a formatter.
    """
    for sentence, following in zip_longest(paragraph.sentences, paragraph.sentences[1:]):
        if not _TRIGGER.search(sentence.text):
            continue
        text = f"{sentence.text} {following.text[:30] if following else ''}"
        matches = (re.search(pattern, text, re.IGNORECASE) for pattern in _PATTERNS)
        match = next((match for match in matches if match and match.end("denial") <= len(sentence.text)), None)
        if match:
            start = match.start()
            if text[start] == "'":
                start = text.rfind(" ", 0, start) + 1
            message = 'Drop the "not this, but that" frame. State both facts directly.'
            yield Problem(sentence.span(start, match.end("denial")), message)
