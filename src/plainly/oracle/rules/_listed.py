"""The findings and the fixes that the word-list rules share."""

import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.authorship.languages import is_surely_english
from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.words import word_over
from plainly.oracle.rule import Edits, Problem
from plainly.oracle.rules._wording import deletion, exact_replacement, replacement
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import Match, WordList
from plainly.settings import Settings

_SECOND_THAT = re.compile(r"\b(?:and|but|or|also) that\b")
_NAME_GOES_ON = re.compile(r" [A-Z][a-z]+ (?:is|are|has|was|[a-z]+s)\b")
_UNCHANGING_VERBS = ("put", "cut", "set", "shut", "come", "run")


def listed_problems(phrases: WordList, sentence: Sentence, settings: Settings, advice: str) -> Iterator[Problem]:
    """`advice` is for the entries that have no words of their own."""
    for match in phrases.matcher(settings.words).find(sentence):
        span = sentence.span(match.start, match.end)
        problem = Problem(span, message_for(sentence, match, advice), unsafe=partial(listed_fix, sentence, match))
        yield problem._replace(is_minor=match.entry.minor, is_never_wanted=match.entry.always)


def message_for(sentence: Sentence, match: Match, advice: str) -> str:
    words, use = sentence.shown(match.start, match.end), match.entry.use
    if use is None:
        return f'Do not write "{words}". {match.entry.advice or advice}.'
    if not use:
        return f'Delete "{words}".'
    return f'Replace "{words}" with {"a form of " if match.tag or match.inner else ""}"{use}".'


def listed_fix(sentence: Sentence, match: Match) -> Edits:
    use = match.entry.use
    if use is None or not match.entry.can_fix(sentence.text, match.start, match.end):
        return ()
    if match.right_case:
        return exact_replacement(sentence, match.start, match.start + len(use), use)
    if match.entry.shared and match.tag in ("", "VBZ") and not is_surely_english(sentence.text):
        return ()
    if match.start == 0 and _NAME_GOES_ON.match(sentence.text, match.end):
        return ()  # "Simply Static" is a name.
    if not use:
        # In "note that A and that B", the second "that" needs the first.
        is_first_of_two = match.phrase.endswith(" that") and _SECOND_THAT.search(sentence.text, match.end)
        return () if is_first_of_two else deletion(sentence, match.start, match.end)
    plain = _inflected(use, sentence, match)
    # In "use or leverage", the plain word is already there.
    nearby = sentence.text[max(match.start - len(plain) - 5, 0) : match.end + len(plain) + 5]
    if re.search(rf"\b{re.escape(plain)},? (?:and|or) |\b(?:and|or) {re.escape(plain)}\b", nearby, re.IGNORECASE):
        return ()
    return replacement(sentence, match.start, match.end, f"{plain} {match.inner}".rstrip())


def _inflected(use: str, sentence: Sentence, match: Match) -> str:
    words, tag = use.split(), match.tag
    if parsed := _tags_that_look_alike(match):
        seen = word_over(sentence.parse, match.start).tag
        tag = seen if seen in parsed else tag
    if tag:
        index = -1 if tag == "NNS" else 0
        words[index] = inflect(words[index].lower(), tag)
    return " ".join(words)


def _tags_that_look_alike(match: Match) -> tuple[str, ...]:
    """The spelling of "carried", "put" or "checks" does not show which form it is."""
    if match.tag == "VBD" or (not match.tag and match.phrase.split()[0] in _UNCHANGING_VERBS):
        return "VBD", "VBN"
    return ("NNS",) if match.tag == "VBZ" and match.entry.pos == "any" else ()
