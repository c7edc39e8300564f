"""Finds other people's words in a block: labels, names, titles and messages. A reader searches for them as they are."""

import re
from collections.abc import Iterator

from plainly.oracle.authorship.labels import is_label, is_lead_in, opens_sentence
from plainly.oracle.authorship.references import key_of
from plainly.oracle.memo import remembered
from plainly.oracle.outline import Block, Mark
from plainly.oracle.prose import ATOM, STOP
from plainly.oracle.segmentation import count_words
from plainly.oracle.source import Span
from plainly.oracle.wordlists.entries import ends_with, starts_with

_REACH = 80
_LONGEST_LABEL = 8

_CAPITALIZED = r"[A-Z][\w'-]*+"
_SMALL_WORD = r"(?:an?|the|of|in|on|at|by|and|or|for|to|with|from)"
_TITLE = re.compile(rf"(?<![\w'-]){_CAPITALIZED}(?:(?: {_SMALL_WORD}){{0,2}} {_CAPITALIZED}){{0,12}}")
_VERB_IN_A_TITLE = re.compile(r"\b(?:[A-Z][a-z]+(?:n't|'(?:re|ve|ll|d|s))|I'(?:m|ve|ll|d)|Should|Would|Could|Might)\b")
_PRONOUN_AND_VERB = re.compile(r"(?:I|You|He|She|It|We|They|That|There|Here)'\w+")
_CONTRACTION = re.compile(r"[A-Z][a-z]+(?:n't|'(?:re|ve|ll))|(?:It|That|What|Who|There|Here|Let|Where|How)'s|Could")

_FAILURE = r"(?:can't|couldn't|could not) "
_MESSAGE_NOUN = r"(?:error|warning|message|exception|alert|banner|prompt|notice|tooltip|toast|dialog)s?"
_FAILS = r"(?:fail|exit|abort|crash|end|respond|error)(?:e?s|ed|ing)? with"
_SHOWS = (
    rf"(?:(?:print|display|report|show|log|output|emit|complain|warn)(?:s|ed|ing)|says?|said|saying|reads|{_FAILS})"
)
_SEES_A_MESSAGE = rf"(?:see|get|got|with|{_SHOWS}) (?:the|an?|this) (?:\w+ )?{_MESSAGE_NOUN}"
_NAMES = r"(?:click(?: on)?|tap|press|select|choose|tick|untick|uncheck|named|called|titled|labell?ed)"
# The words of a message start with a capital letter, or with a verb that has no subject before it.
_AFTER_CUE = re.compile(
    rf"\b(?:{_MESSAGE_NOUN}|{_SHOWS}|(?i:{_NAMES})) (?=[A-Z][a-z])|\b(?i:{_NAMES}) (?=I[' ])"
    r"|\b(?:the|the word|such as) (?=[a-z]+n't\b)"
    rf"|\b(?i:says|prints|{_FAILS}|{_SEES_A_MESSAGE}) (?={_FAILURE})"
    rf"|\b[Aa]n? (?={_FAILURE}(?:[\w-]+ ){{1,5}}{_MESSAGE_NOUN})"
)
_MAY_FOLLOW_CUE = re.compile(r" (?:[A-Z][a-z' ]|[a-z]+n't|could not)")  # A quick test, which most blocks fail.
_AFTER_COLON = re.compile(
    rf"\b(?:(?i:error|exception|fatal|panic|stderr|stdout)|{_SHOWS}|\w+(?:Error|Exception|[a-z]Warning)|ERR|warning"
    r"|message|output|^(?:User|Human|Assistant|Input|Prompt)|answers|replies|responds)(?:\[\w+\]| [A-Z]*\d+)?: (?=\S)"
)
_END_OF_CLAUSE = re.compile(
    r"(?<!Sorry)(?<!Oops)(?<!n't),|[;(]|(?<!n't) "
    r"(?:if|when|unless|because|and|or|but|so|then|which|that|until|after|before) "
)
_END_OF_SENTENCE = re.compile(rf"[.!?](?: |$)|{STOP}|$")
# In "There is one common error: the path isn't set", the author goes on.
_SUBJECT = re.compile(r"(?:the|an?|it|they|we|you|this|there|users|people)\b")
_VERB = r"\b(?:[a-z]+n't|should|would|could|may|might)\b"
_PART_OF_VERB = re.compile("n't|ould|may|might")
_WORDING = r"[\w']+(?: not)?"
# The sentence is about these words, as in "Change can't to cannot", or they name a state, as in "as won't fix".
_MENTION = re.compile(
    rf"\b(?:replace|change|expand|rename|swap|reword|correct|use|write|prefer)[sd]? (?P<a>{_WORDING}) "
    rf"(?:with|to|into|for|over|instead of) (?P<b>{_WORDING})"
    rf"|(?P<c>{_VERB})(?= (?:->|=>|→) )|(?<=[>→] )(?P<d>{_VERB})(?=[.,]?$|,)"
    r"|\b(?:as|(?:search|grep)(?: \S+){0,3} for) (?P<e>[a-z]+n't)\b",
    re.IGNORECASE,
)
_NAMES_A_PLACE = r"(?:page|section|chapter|heading|article|post|guide|topic|entry|issue|faq)"


def borrowed_words(block: Block, source: str) -> Iterator[Span]:
    prose = block.prose
    lead_in_ends = set()
    for mark in block.marks:
        start, end = prose.index_at(mark.opener.end), prose.index_at(mark.closer.start)
        if start >= end:
            continue
        if _names_a_page(mark, block, source) if mark.kind == "link" else _is_set_off_name(prose.text, start, end):
            yield prose.span(start, end)
        if mark.kind != "link" and is_lead_in(source, prose, start, end):
            lead_in_ends.add(end + 1)
    for start, end in _unmarked_words(prose.text, frozenset(lead_in_ends)):
        if start < end:
            yield prose.span(start, end)


@remembered
def _unmarked_words(text: str, lead_in_ends: frozenset[int]) -> list[tuple[int, int]]:
    return [*_titles(text, lead_in_ends), *_messages(text), *_mentions(text)]


@remembered
def _is_set_off_name(text: str, start: int, end: int) -> bool:
    """For words in bold, in italics or in another element."""
    words = text[start:end]
    if is_label(text, start, end):
        return True
    if re.match(r"\w+n't \w", words) and ends_with(
        "as|to|or|the|label|status|state", text[max(start - _REACH, 0) : start]
    ):
        return True  # The name of a state: "Mark it as **won't fix**".
    if not re.match(r"[A-Z][a-z]|I[' ]", words) or not 1 < count_words(words) <= _LONGEST_LABEL:
        return False
    if not opens_sentence(text, start):
        return True
    # It is the subject of the sentence, or the term that the rest describes.
    return words.endswith(":") or bool(re.match(r":| [-–—] | (?!unless|as\b)[a-z]+s\b", text[end : end + _REACH]))


def _names_a_page(link: Mark, block: Block, source: str) -> bool:
    text = block.prose.text
    start, end = block.prose.index_at(link.opener.end), block.prose.index_at(link.closer.start)
    words, left, right = text[start:end], text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    target = link.closer.of(source) + link.opener.of(source)
    if re.search(r"[(\"']#", target) or key_of(words) in key_of(target):
        return True
    is_capitalized = re.match(rf"\W*[A-Z\d{ATOM}]", words) is not None
    goes_on = re.match(r",? [a-z]", right) and not re.match(r" (?:[a-z]+s|for|by)\b", right)
    if is_capitalized and not (opens_sentence(text, start) and goes_on):
        return True
    return ends_with(rf"see|see also|read|under|{_NAMES_A_PLACE}(?: on)?", left) or starts_with(_NAMES_A_PLACE, right)


def _titles(text: str, lead_in_ends: frozenset[int]) -> Iterator[tuple[int, int]]:
    """A verb with a capital letter that no sentence start explains: "the Don't Repeat Yourself rule"."""
    for title in _TITLE.finditer(text) if _VERB_IN_A_TITLE.search(text) else ():
        verb = _VERB_IN_A_TITLE.search(title[0])
        if verb is None:
            continue
        names = re.findall(r"(?<= )[A-Z][a-z]", title[0][verb.end() :])
        opens = not verb.start() and opens_sentence(text, title.start())
        is_first = opens or title.start() + verb.start() in lead_in_ends
        if not is_first and (_CONTRACTION.match(verb[0]) or (verb.start() and "'" not in verb[0])):
            yield title.start(), max(title.end(), _end_of_clause(text, title.start()) if not names else 0)
        elif not verb[0].endswith("'s") or _CONTRACTION.match(verb[0]):
            # "It's Python" is a sentence, and "Let's Encrypt" is a name.
            follows_at_once = re.match(r" [A-Z][a-z]", title[0][verb.end() :])
            if follows_at_once and len(names) > bool(_PRONOUN_AND_VERB.match(verb[0])):
                yield title.span()


def _messages(text: str) -> Iterator[tuple[int, int]]:
    for cue in _AFTER_CUE.finditer(text) if _MAY_FOLLOW_CUE.search(text) else ():
        yield cue.end(), _end_of_clause(text, cue.end())
    for cue in _AFTER_COLON.finditer(text) if ": " in text else ():
        is_explanation = cue.start() and text[cue.start() - 2].islower() and _SUBJECT.match(text, cue.end())
        if not is_explanation:
            yield cue.end(), _end_of(_END_OF_SENTENCE, text, cue.end())


def _mentions(text: str) -> Iterator[tuple[int, int]]:
    for found in _MENTION.finditer(text) if _PART_OF_VERB.search(text.casefold()) else ():
        yield from (found.span(name) for name, words in found.groupdict().items() if re.match(_VERB, words or "", re.I))


def _end_of_clause(text: str, start: int) -> int:
    return min(_end_of(_END_OF_CLAUSE, text, start), _end_of(_END_OF_SENTENCE, text, start))


def _end_of(closer: re.Pattern[str], text: str, start: int) -> int:
    limit = min(start + 2 * _REACH, len(text))
    found = closer.search(text, start, limit)
    return found.start() if found else limit
