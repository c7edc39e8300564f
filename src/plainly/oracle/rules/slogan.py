import re
from collections.abc import Iterator
from itertools import groupby

from plainly.oracle.document import Paragraph
from plainly.oracle.language.lexicon import can_be, words
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.settings import Settings

_FRAGMENT = re.compile(r"\W*[A-Z][A-Za-z'-]*(?:,? [A-Za-z][A-Za-z'-]*){0,4}[.!]")
# A full statement, a step of a procedure, or an entry of a reference.
_SAYS_SOMETHING = re.compile(
    r"\b(?:is|are|was|were|has|have|had|do|does|did|can|will|must|should|may|if|when|then|see|returns?|defaults? to|"
    r"optional|required|deprecated|read-?only|experimental|string|boolean|integer|thanks?|sorry|please|etc|inc|ltd|"
    r"pass(?:es)?|untested|reproduced|rebased|review)\b"
    r"|^\W*(?:added|updated|fixed|removed|changed|renamed|bumped)\b"
    r"|^\W*(?:the|this|it|I)\b|^\W*(?!all )\w+(?: \w+)? (?:the|this|these)\b|n't\b",
    re.IGNORECASE,
)
_SLOGAN_WORDS = words("""
    powerful massive infinite easy hard
    no not zero one any every your less more fewer same just nothing none all real pure total always never forever
    goodbye hello built made designed simple small tiny big huge fast
""")
_FEW_WORDS = r"[\w-]+(?: [\w-]+){0,3}"
_IN_ONE_SENTENCE = re.compile(
    rf"(?:(?:no|zero|one) {_FEW_WORDS}, (?:and )?){{2,4}}(?:no|zero|just|only|one) {_FEW_WORDS}(?: \w+)?[.!]"
    rf"|(?:small|tiny|little|one|zero|minimal|minimum) \w+, "
    r"(?:big|huge|massive|many|endless|infinite|maximum|zero) \w+[.!]"
    rf"|(?:no|zero) {_FEW_WORDS} ?[—–] ?(?:no|zero) {_FEW_WORDS} ?[—–] ?{_FEW_WORDS}[.!]"
    rf"|(\w+) \w+, \1 \w+, (?:and )?\1 {_FEW_WORDS}[.!]",
    re.IGNORECASE,
)
_MESSAGE = "Replace this run of slogans with a full sentence that states the facts."
_MOST_WORDS_ON_AVERAGE = 3.4


@rule("slogan", Paragraph, levels="WWWWE", is_habit=True, needs_paragraph=True)
def slogan(paragraph: Paragraph, settings: Settings) -> Iterator[Problem]:
    """Write full sentences, not a run of slogans.

    A row of fragments has a beat and no subject, so the reader must guess the claim. Short steps pass, and so do the
    notes of a reference, such as "Optional. Defaults to 0."

    Bad: No config. No plugins. No surprises.
    Good: The tool needs no configuration and no plugins.
    """
    for is_fragment, group in groupby(paragraph.sentences, _is_fragment):
        run = list(group)
        if is_fragment and _is_a_slogan(run):
            yield Problem(Span(run[0].span().start, run[-1].span().end), _MESSAGE)
        else:
            yield from (Problem(one.span(), _MESSAGE) for one in run if _IN_ONE_SENTENCE.fullmatch(one.text))


def _is_fragment(sentence: Sentence) -> bool:
    return bool(_FRAGMENT.fullmatch(sentence.text)) and not _SAYS_SOMETHING.search(sentence.text)


def _is_a_slogan(run: list[Sentence]) -> bool:
    if len(run) < 2 or sum(one.word_count for one in run) > _MOST_WORDS_ON_AVERAGE * len(run):
        return False
    openers = [re.findall(r"[a-z]+", one.text.lower())[0] for one in run]
    if len(run) == 2:
        return _SLOGAN_WORDS.issuperset(openers) or openers == ["stop", "start"]
    is_note = run[0].block.home != "page" or all(one.parse[0].tag == "VBD" for one in run)
    return not is_note and not all(map(_is_a_step, run))


def _is_a_step(sentence: Sentence) -> bool:
    """As in "Restart nginx.", but not "Fail early." or "Ship it.". The tagger is lost in so few words."""
    first, *rest = re.findall(r"[a-z'-]+", sentence.text.lower())
    is_an_order = first not in _SLOGAN_WORDS and can_be(first, "verb")
    return is_an_order and bool(rest) and rest[-1] != "it" and not can_be(rest[-1], "adv")
