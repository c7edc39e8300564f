import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.lexicon import words
from plainly.oracle.language.verb_groups import after_adverbs
from plainly.oracle.language.words import word_at, word_over
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.rules._modal_wordings import plain_modal
from plainly.oracle.rules._rewording import hinter
from plainly.oracle.sentence import Sentence, sentences_of
from plainly.settings import Settings

_MODAL = re.compile(r"(?<![\w-])(should|would|could|may|might)(?:n'?t)?(?:'ve)?(?![\w-]|'s)", re.IGNORECASE)
_POSSIBILITY = 'For a permission, or a thing that is known to happen, write "can". A doubt must stay a doubt.'
_ADVICE = {
    "should": "For a step, write an instruction. For an expected result, write the present tense. "
    "Advice must stay advice, and a rule must keep its strength.",
    "would": 'Write the present tense or "will", and state the condition with "if". For "would like", write "want".',
    "could": 'For a possibility or an ability, write "can". For the past, write "was able to" or "did not".',
    "may": _POSSIBILITY,
    "might": _POSSIBILITY,
}
_NEGATIVE_ADVICE = 'For a prohibition, write "must not". A doubt must stay a doubt.'
_INVERTED_CONDITION = re.compile(r"Should (?:the|an?|any|this|that|you|your|it|they|we)\b[^,]{1,200},.*[^?]$")
_DATE_BEFORE = re.compile(r"(?:\b(?:in|of|since|until|by|from|last|next|early|late|mid)|\d(?:st|nd|rd|th)) $", re.I)
_DATE_AFTER = re.compile(r",? \d|[.,;)]|$| (?:and|or|to|through)\b")
_VERB_AFTER = re.compile(r" (?:I|you|we|he|she|it|they|the|be|not|also|have|only)\b")
_NOUN_BEFORE = re.compile(r"\b(?:my|your|his|her|its|our|their|the|military|full|sheer|with|of) $", re.IGNORECASE)
_LOOK_BACK = 12
_MAY = re.compile(r"\bmay\b")
_LONGEST_PARAGRAPH = 3000  # In characters. Each fix reads the whole paragraph.
# With any other verb, "may" is more often a guess, and "can" would make that an ability.
_CHOSEN_ACTIONS = words("""
    access add adjust append apply ask assign attach build call change check choose combine configure connect contact
    copy customize customise declare define delete deploy disable download edit enable enter export extend
    file filter import include inspect install invoke list load mix nest obtain omit open opt override pass pick place
    provide put read refer register remove rename repeat replace request retry reuse run save select send set share
    skip specify submit supply switch update upgrade use view visit wrap write
""")
# A passive of another verb can be a state that the author guesses at: "The package may be installed".
_ALLOWED_INPUTS = words("combine customize customise nest override pass provide repeat specify supply use")
_USERS = words("you user caller client contributor administrator admin developer author maintainer member anyone")
_MEANS = re.compile(r" (?:[\w-]+ly )?(?:with|via|using|through|by \w+ing)\b")
_GUESS_OR_FUTURE = re.compile(
    r"\b(?:(?:I|we) (?:think|suspect|believe|guess)|future|later|soon|eventually|someday|one day|upcoming|next|"
    r"perhaps|possibly|maybe|sometimes|accidental\w*|mistake\w*|unintention\w*|inadvertent\w*|already|attackers?|"
    r"erroneous\w*|malicious\w*|wrong\w*|incorrect\w*|unexpected\w*|at any time|or may|might)\b",
    re.IGNORECASE,
)


@rule("banned-modal", Sentence, levels="EEEE-", fixes="unsafe", trigger=_MODAL.search)
def banned_modal(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not use should, would, may, might or could.

    Each has several meanings, so the reader cannot tell a requirement from advice, or a permission from a guess.
    No one wording fits. A step becomes an instruction, an expected result takes the present tense, and a permission
    takes "can". An honest doubt, or "should" in a page of conventions, often has no faithful replacement, so a writer
    can leave it. The fix writes "can" only for a permission, because a guess is not an ability.

    Bad: You may use a proxy for the upload.
    Good: You can use a proxy for the upload.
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
        fix = partial(_can, sentence, match) if match[0] == "may" else None
        message = f'Do not use "{match[1]}". {advice}'
        yield Problem(
            sentence.span(*match.span()), message, unsafe=fix, hint=hinter(plain_modal, sentence, match.start())
        )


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
    """A "can" beside a "may" reads as a contrast, so the paragraph gets all of these fixes or none."""
    if not _is_permission(sentence, match) or len(sentence.block.prose.text) > _LONGEST_PARAGRAPH:
        return ()
    others = ((one, may) for one in sentences_of(sentence.block, sentence.source) for may in _MAY.finditer(one.text))
    return [sentence.replace(*match.span(), "can")] if all(_is_permission(*other) for other in others) else ()


def _is_permission(sentence: Sentence, match: re.Match[str]) -> bool:
    """Whether the sentence tells the reader about a thing that they are free to do."""
    parse = sentence.parse
    modal = word_over(parse, match.start())
    verb = after_adverbs(parse, modal.i + 1)
    if verb.tag != "VB" or _GUESS_OR_FUTURE.search(sentence.text) or sentence.text.endswith("?"):
        return False
    if {word.lower for word in parse[modal.i + 1 : verb.i]} - words("also now then optionally instead either freely"):
        return False
    if word_at(parse, verb.i + 1).lower in ("out", "into", "up", "more", "less", "too", "across", "low"):
        return verb.lower == "opt"  # "You may run out of space" names a risk.
    if verb.lower != "be":
        return verb.lower in _CHOSEN_ACTIONS and any(word.lemma in _USERS for word in verb.with_dep("nsubj"))
    action = after_adverbs(parse, verb.i + 1)
    if action.tag != "VBN" or action.lemma not in _CHOSEN_ACTIONS:
        return False
    has_means = bool(_MEANS.match(sentence.text, action.end))
    return has_means or (action.lemma in _ALLOWED_INPUTS and not action.with_dep("agent"))
