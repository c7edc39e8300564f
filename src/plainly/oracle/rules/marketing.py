import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.words import word_over
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.rules._listed import listed_fix, message_for
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import Match, WordList
from plainly.settings import Settings

_PHRASES = WordList("marketing")
_NEEDS_AN_ADJECTIVE = re.compile(
    r"one|way|manner|experience|speed|performance|accuracy|quality|output|result|solution|technology|people|job|work"
)


@rule("marketing", Sentence, levels="WEEEE", is_habit=True, aliases=("puffery",), fixes="unsafe", phrases=_PHRASES)
def marketing(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Give the fact, not praise.

    A reader cannot test "seamless" or "world-class". A technical sense passes, as in "a robust mutex".

    Bad: The tool has a seamless installer.
    Good: The tool has an installer.
    """
    for match in _PHRASES.matcher(settings.words).find(sentence):
        if match.entry.use:
            message = message_for(sentence, match, "")
        else:
            message = f'Remove the praise "{sentence.shown(match.start, match.end)}". Keep only the facts.'
        span, fix = sentence.span(match.start, match.end), partial(_fix, sentence, match)
        yield Problem(span, message, unsafe=fix, is_minor=match.entry.minor)


def _fix(sentence: Sentence, match: Match) -> Edits:
    if match.entry.pos == "adjective" and not _is_spare(sentence, match):
        return ()
    return listed_fix(sentence, match)


def _is_spare(sentence: Sentence, match: Match) -> bool:
    """Whether the adjective stands alone before its noun, and is not the whole point, as in "It is a robust tool"."""
    parse = sentence.parse
    first, last = word_over(sentence.parse, match.start), word_over(sentence.parse, match.end - 1)
    if first.i and (parse[first.i - 1].pos in ("ADV", "CCONJ") or parse[first.i - 1].text == ","):
        return False
    for word in parse[last.i + 1 :]:
        if word.pos in ("NOUN", "PROPN") and word.dep != "compound":
            is_only_fact = word.dep == "attr" and word.i == last.i + 1 and all(c.i < word.i for c in word.children)
            return not is_only_fact and not _NEEDS_AN_ADJECTIVE.fullmatch(word.lemma)
        if word.pos not in ("ADJ", "NOUN", "PROPN") and word.text != "-":
            return False
    return False
