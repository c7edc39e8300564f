import re
from collections.abc import Iterator
from itertools import zip_longest

from plainly.oracle.document import Paragraph
from plainly.oracle.language.lexicon import up_to
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.settings import Settings

_WORD = r"[\w'-]+"
_SUBJECT = rf"(?P<subject>[\w{ATOM}'-]+?(?: [\w{ATOM}'-]+?){{0,4}}?)"
_PRONOUN = r"(?:it|this|that|they|these|those|we|you|I)"
_AGAIN = rf"(?:{_PRONOUN}|(?P=subject))"
_BREAK = r"(?:[.;,:!] | ?[—–] ?| -- )"
_BE = r"(?:'s|'re|'m| is| are| was| were| am)"
_NO_HEDGE = r"(?!(?:just|merely|simply|only)\b|about .*(?:'s|'re| is| are| was) about )"  # That is the rule `not-just`.
_IS_NOT = rf"(?: (?:is|are|was|were)(?:n't| not| never| no longer)|'(?:s|re|m) not)(?: really)? {_NO_HEDGE}"
_ISNT = rf"(?: (?:is|are|was)n't|'(?:s|re) not| was never) {_NO_HEDGE}"
_DOESNT = r" (?:do|does|did)n't "
# A noun phrase says what a thing is. An adjective or a participle after "not" often states a plain fact.
_THING = r"(?:an?|the|about|your|our|my|some|something|whether|what|how|there to|magic|\w+ing(?<!thing))\b"
_FEW_WORDS = rf"{_WORD}(?<!ed){up_to(2)}"
_CLAIM = rf"(?!not|also|only|still|\w+ed\b){_WORD}"
_END = r"[.!]?$"
_REST = rf"(?: {_WORD},?){{0,13}}{_END}"


def _form(denial: str, claim: str, subject: str = _SUBJECT) -> str:
    return f"{subject}(?P<denial>{denial}){claim}"


_FORMS = [
    _form(f"{_IS_NOT}{_THING}{up_to(8)}", f"{_BREAK}{_AGAIN}{_BE}(?: always| really)? (?:{_THING}|when|every){_REST}"),
    _form(f"{_IS_NOT}{_THING}{up_to(8)}", f"{_BREAK}{_PRONOUN}(?:'s|'re) {_CLAIM}{up_to(3)}{_END}"),
    _form(f"{_IS_NOT}{_FEW_WORDS}", f"{_BREAK}(?:{_PRONOUN}(?:'s|'re)|(?P=subject){_BE}) (?:just )?{_THING}{_REST}"),
    _form(f"{_IS_NOT}{_WORD}(?<!ed)", rf"\. (?P=subject){_BE} {_CLAIM}{up_to(1)}{_END}", "(?P<subject>it|this|that)"),
    _form(f"{_IS_NOT}that{up_to(8)}", rf"{_BREAK}it{_BE} that\b"),
    _form(
        f"{_IS_NOT}(?:{_THING}{up_to(8)}|{_WORD}{up_to(1)})",
        f"{_BREAK}(?:(?P=subject){_BE}|it's) {_CLAIM}{_REST}",
        f"(?P<subject>(?:the|what) {_WORD}{up_to(2)})",
    ),
    # A contraction is the voice of a speech, whatever the two claims are.
    _form(f"{_ISNT}{_FEW_WORDS}", rf"\. {_PRONOUN}(?:'s|'re| are| was) {_CLAIM}{up_to(4)}{_END}"),
    _form(
        f"{_BE} (?:(?:so much |far |much )?more than (?:an?|the)|no mere){up_to(8)}",
        f"{_BREAK}{_PRONOUN}{_BE} {_THING}",
    ),
    # The same verb comes again, or a pronoun takes the place of its object.
    _form(
        rf"(?:{_DOESNT}| (?:do|does|did) not ){_NO_HEDGE}(?P<verb>\w{{3,}}?)e?\b{up_to(8)}",
        rf"{_BREAK}{_AGAIN} (?P=verb)(?:e?s|e?d|e)?\b{_REST}",
    ),
    _form(
        f"{_DOESNT}(?!just|merely){_WORD}{up_to(4)}",
        f"{_BREAK}{_AGAIN} {_WORD}(?: (?:it|them|you|one){up_to(1)}| an? {_WORD})?{_END}",
    ),
    # Both halves are in one sentence.
    _form(f"{_IS_NOT}{_THING}{up_to(6)}", f", but (?:about|an?|the|whether){up_to(7)}{_END}"),
    _form(f"{_IS_NOT}{_WORD}", f", but {_WORD}{_END}"),
    _form(f"{_BE} less about{up_to(8)}", r" and more about\b"),
    _form(f"not (?:because|as an?){up_to(9)}", r"(?:, but|\.) (?:because|as an?)\b", r".{0,60}\b"),
]
_PATTERNS = [rf"(?i)\W*(?:(?:and|but|so|remember),? )?{form}" for form in _FORMS]
_TRIGGER = re.compile(r"n't |\b(?:[Nn]ot|never|no longer|no mere|more than|less about) ")
_LONGEST = 160
# A reader can expect the wrong type, so that denial is a fact.
_TYPE = re.compile(
    r"\ban? (?:string|number|integer|float|boolean|array|list|object|pointer|copy|path|directory|function|class)$"
)
_CONDITION = re.compile(r"\b(?:if|when|unless|note|because|since|while|although)\b", re.IGNORECASE)


@rule("false-contrast", Paragraph, levels="WWWWE", is_habit=True, needs_paragraph=True)
def false_contrast(paragraph: Paragraph, settings: Settings) -> Iterator[Problem]:
    """Say what a thing is, with no denial before it for effect.

    "It is not X. It is Y." knocks down a claim that nobody made. A denial that states a fact passes, as in "The call
    is not safe. It is for tests."

    Bad: The problem isn't the query. It's the missing index.
    Good: The problem is the missing index, not the query.
    """
    for sentence, following in zip_longest(paragraph.sentences, paragraph.sentences[1:]):
        if len(sentence.text) > _LONGEST or not _TRIGGER.search(sentence.text):
            continue
        texts = [sentence.text, *([f"{sentence.text} {following.text[:_LONGEST]}"] if following else [])]
        for match in filter(None, (re.match(pattern, text) for text in texts for pattern in _PATTERNS)):
            start, end = match.span("denial")
            if (
                end <= len(sentence.text)
                and not _CONDITION.search(match.string, 0, start)
                and not _TYPE.search(match["denial"])
            ):
                start = sentence.text.rfind(" ", 0, start + 1) + 1
                message = 'Drop the frame "it is not this, it is that". State the claim directly.'
                yield Problem(sentence.span(start, end), message)
                break
