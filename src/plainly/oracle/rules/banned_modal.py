import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.lexicon import words
from plainly.oracle.language.verb_groups import after_adverbs, is_ing_verb
from plainly.oracle.language.words import word_at, word_over
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_MODAL = re.compile(r"(?<![\w-])(should|would|could|may|might)(?:n'?t)?(?:'ve)?(?![\w-]|'s)", re.IGNORECASE)
_POSSIBILITY = 'For a possibility or a permission, write "can". If the doubt matters, write "possibly".'
_ADVICE = {
    "should": 'Keep advice as advice: write "We recommend". Use "must" or an instruction only for a requirement. '
    "For an expected result, write the present tense.",
    "would": 'Write the present tense or "will", and state the condition with "if". For "would like", write "want".',
    "could": 'For a possibility or an ability, write "can". For the past, write "was able to" or "did not".',
    "may": _POSSIBILITY,
    "might": _POSSIBILITY,
}
_NEGATIVE_ADVICE = 'For a prohibition, write "must not". For a doubt, write "It is possible that" with "not".'
_INVERTED_CONDITION = re.compile(r"Should (?:the|an?|any|this|that|you|your|it|they|we)\b[^,]{1,200},.*[^?]$")
_DATE_BEFORE = re.compile(r"(?:\b(?:in|of|since|until|by|from|last|next|early|late|mid)|\d(?:st|nd|rd|th)) $", re.I)
_DATE_AFTER = re.compile(r",? \d|[.,;)]|$| (?:and|or|to|through)\b")
_VERB_AFTER = re.compile(r" (?:I|you|we|he|she|it|they|the|be|not|also|have|only)\b")
_NOUN_BEFORE = re.compile(r"\b(?:my|your|his|her|its|our|their|the|military|full|sheer|with|of) $", re.IGNORECASE)
_LOOK_BACK = 12
# With these verbs, "can" gives an ability where the author meant a guess.
_GUESSED_VERBS = words("""
    have want wish need like prefer wonder think know remember recall already seem ask feel expect notice find
    consider belong see
""")
_GUESSED_STATES = words("""
    able unable interested aware called named worth familiar tempted surprised because time nice good better best wise
""")
_AUTHOR_GUESSES = re.compile(r"\b(?:I|we) (?:think|suspect|believe|guess)\b", re.IGNORECASE)


@rule("banned-modal", Sentence, levels="EEEE", fixes="unsafe", trigger=_MODAL.search)
def banned_modal(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not use should, would, may, might or could.

    Each has several meanings, so the reader cannot tell a requirement from advice, or a permission from a guess.
    Write "can" for a possibility, "must" for a requirement, and "We recommend" for advice.

    Bad: The upload may fail on a slow link.
    Good: The upload can fail on a slow link.
    """
    for match in _MODAL.finditer(sentence.text):
        is_key_word = match[1] in ("SHOULD", "MAY")
        if (is_key_word and not settings.check.rfc_2119) or not _is_modal(sentence, match):
            continue
        modal = match[1].lower()
        is_possibility = modal in ("may", "might")
        is_negative = match.end() > match.end(1) or sentence.text.startswith(" not ", match.end())
        advice = _NEGATIVE_ADVICE if is_possibility and is_negative else _ADVICE[modal]
        if modal == "should" and _INVERTED_CONDITION.match(sentence.text, match.start()):
            advice = 'Start the condition with "If".'
        fix = partial(_can, sentence, match) if match[0] in ("may", "might") else None
        yield Problem(sentence.span(*match.span()), f'Do not use "{match[1]}". {advice}', unsafe=fix)


def _is_modal(sentence: Sentence, match: re.Match[str]) -> bool:
    """Not the month, the name or the noun."""
    text = sentence.text
    before = text[max(match.start() - _LOOK_BACK, 0) : match.start()]
    if match[0].lower() == "might":
        return not _NOUN_BEFORE.search(before) or bool(_VERB_AFTER.match(text, match.end()))
    if match[0].lower() != "may":
        return True
    if match[0] != "May":
        is_date = _DATE_AFTER.match(text, match.end())
        return not (is_date and (_DATE_BEFORE.search(before) or is_date[0][-1:].isdigit()))
    if before.rstrip()[-1:].isalnum() or _DATE_AFTER.match(text, match.end()):
        return False
    if _VERB_AFTER.match(text, match.end()):
        return True
    after = word_at(sentence.parse, word_over(sentence.parse, match.start()).i + 1)
    return after.text.islower() and after_adverbs(sentence.parse, after.i).tag == "VB"


def _can(sentence: Sentence, match: re.Match[str]) -> Edits:
    parse = sentence.parse
    modal = word_over(parse, match.start())
    verb = after_adverbs(parse, modal.i + 1)
    between = {word.lower for word in parse[modal.i + 1 : verb.i]}
    if verb.tag != "VB" or verb.lower in _GUESSED_VERBS or between & words("not n't never no well already only"):
        return ()
    complement = after_adverbs(parse, verb.i + 1)
    if verb.lower == "be" and (is_ing_verb(complement) or complement.lower in _GUESSED_STATES):
        return ()
    concedes = verb.lower == "be" and ", but " in sentence.text[verb.end :]  # "It may be slow, but it works."
    is_a_guess = _AUTHOR_GUESSES.search(sentence.text, 0, modal.start)
    if concedes or is_a_guess or word_at(parse, modal.i - 1).lower == "or" or sentence.text.endswith("?"):
        return ()
    return [sentence.replace(*match.span(), "can")]
