import re
from collections.abc import Iterator

from plainly.oracle.document import Document
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._removal import sentence_removal
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import Match, WordList
from plainly.settings import Settings

_PHRASES = WordList("hollow-closer")
_WORD = re.compile(rf"[\w{ATOM}]+(?:'\w+)?")
# A sentence with any other word can hold a fact or a real instruction.
_EMPTY_WORD = re.compile(
    r"a|about|additional|adjustments|all|and|any|anything|ask|assist|assistance|at|bit|can|changes|clarification|"
    r"clarify|comments|concerns|details?|do|elaborate|else|explain|feedback|follow|for|further|have|help|i|if|"
    r"information|is|issues|it|just|know|let|like|me|more|need|of|on|or|other|out|please|project|questions?|reach|so|"
    r"something|that|the|there|things|this|to|today|trouble|up|us|want|with|would|you|you'd|your",
    re.IGNORECASE,
)


@rule("hollow-closer", Document, levels="WEEEE", is_habit=True, aliases=("closers",), fixes="safe", phrases=_PHRASES)
def hollow_closer(document: Document, settings: Settings) -> Iterator[Problem]:
    """End with the last fact, not with a sign-off.

    A sign-off tells the reader nothing. The fix deletes it, unless the sentence also holds a number, a path, code or
    a real instruction.

    Bad: The default port is 8080. I hope this helps.
    Good: The default port is 8080.
    """
    closers = _PHRASES.matcher(settings.words)
    for paragraph in reversed(document.paragraphs):
        hollow = 0
        for sentence in paragraph.sentences:
            matches = list(closers.find(sentence))
            if not matches or not _says_nothing(sentence.text[: matches[0].start]):
                continue
            start, end = matches[0].start, matches[0].end
            span, words = sentence.span(start, end), sentence.shown(start, end)
            if _says_nothing(_without(sentence, matches)):
                hollow += 1
                removal = sentence_removal(document, paragraph, sentence)
                yield Problem(span, f'Delete the sentence with "{words}".', safe=removal)
            else:
                yield Problem(span, f'Delete "{words}". Keep each fact or request, as a sentence of its own.')
        if hollow < len(paragraph.sentences):
            return


def _without(sentence: Sentence, matches: list[Match]) -> str:
    starts = [0, *(match.end for match in matches)]
    ends = [*(match.start for match in matches), len(sentence.text)]
    return " ".join(sentence.text[start:end] for start, end in zip(starts, ends, strict=True))


def _says_nothing(text: str) -> bool:
    return all(map(_EMPTY_WORD.fullmatch, _WORD.findall(text)))
