import re
from collections.abc import Iterator

from plainly.oracle.language.agreement import pronoun_for
from plainly.oracle.language.lexicon import words
from plainly.oracle.language.mood import is_finite, is_instruction
from plainly.oracle.language.verb_groups import after_adverbs
from plainly.oracle.language.words import SUBJECTS, Parse, Word
from plainly.oracle.rule import LimitText, Problem, Rewording, rule
from plainly.oracle.rules._rewording import (
    hinter,
    new_sentence,
)
from plainly.oracle.segmentation import count_words
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_NEW_OPENERS = {
    **dict.fromkeys(("because", "since", "as"), "This is because "),
    **dict.fromkeys(("but", "although", "though", "whereas"), "But "),
    "and": "",
    "so": "So ",
    "then": "Then ",
    "otherwise": "Otherwise, ",
    "which": "This ",
}
_CONDITIONS = words("if unless when whenever once")
_FEWEST_WORDS_IN_A_PART = 4
_FAR_OVER = 20  # Words. Readers wanted nine in ten such sentences split, and fewer of the shorter ones.
_SHARE_IN_LOWER_CASE = 0.4
_LONGEST_ITEM, _FEWEST_ITEMS = 4, 3


def _limit_text(settings: Settings) -> LimitText:
    for_steps = settings.limits.procedural_sentence_words
    most = for_steps if settings.text_type == "procedural" else settings.limits.sentence_words
    if settings.text_type != "auto":
        return LimitText(f"The limit is {most} words.", f"Split a sentence of more than {most} words.")
    return LimitText(
        f"The limit is {most} words, and {for_steps} for an instruction.",
        f"Split a sentence of more than {most} words, or an instruction of more than {for_steps}.",
    )


@rule("long-sentence", Sentence, levels="EEEEE", aliases=("sentence-length",), limit=_limit_text)
def long_sentence(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Keep each sentence short.

    A reader must hold a whole sentence in mind before it makes sense. The default limit is 25 words for a description
    and 20 for an instruction. A code span, a URL, a parenthesis, a quotation, a hyphenated word and a number with its
    unit each count as one word.

    Bad: The scheduler reads the queue once a minute and gives each open job to the first worker that has free memory, and then it writes the result to the log.
    Good: The scheduler reads the queue once a minute. It gives each open job to the first worker that has free memory. Then it writes the result to the log.
    """  # noqa: E501
    limits, count = settings.limits, sentence.word_count
    if count <= min(limits.sentence_words, limits.procedural_sentence_words):
        return
    limit = limits.procedural_sentence_words if _is_procedural(sentence, settings) else limits.sentence_words
    if count > limit:
        message = f"Split this sentence. It has {count} words, and the limit is {limit}."
        yield Problem(
            sentence.span(),
            message,
            hint=hinter(_split, sentence),
            is_minor=_hardest_stretch(sentence) < limit + _FAR_OVER,
        )


def _hardest_stretch(sentence: Sentence) -> int:
    """In words. A reader rests at a colon, a semicolon or a dash, and skims a series of short items."""

    def without_series(part: str) -> int:
        items = [size for size in map(count_words, part.split(", ")[1:]) if size <= _LONGEST_ITEM]
        if sum(map(str.islower, part.split())) < _SHARE_IN_LOWER_CASE * count_words(part):
            return 0
        return count_words(part) - (sum(items) if len(items) >= _FEWEST_ITEMS else 0)

    return max(map(without_series, re.split("[:;] | [–—] | -- |—", sentence.text)))


def _is_procedural(sentence: Sentence, settings: Settings) -> bool:
    if settings.text_type != "auto":
        return settings.text_type == "procedural"
    return is_instruction(sentence.parse)


def _split(sentence: Sentence) -> Iterator[Rewording]:
    """At the joint of two clauses that is nearest to the middle."""
    parse = sentence.parse
    inside = parse[_FEWEST_WORDS_IN_A_PART:-_FEWEST_WORDS_IN_A_PART]
    openers = {word: opener for word in inside if (opener := _opener(parse, word)) is not None}
    if openers:
        joint = min(openers, key=lambda word: abs(2 * word.i - len(parse)))
        end, after = parse[joint.i - (2 if parse[joint.i - 1].text == "," else 1)], parse[joint.i + 1]
        yield new_sentence(sentence, end, after, openers[joint] + sentence.shown(after.start, after.end))


def _opener(parse: Parse, joint: Word) -> str | None:
    """What a new sentence has in place of this word, if one can start here."""
    after_comma, after = parse[joint.i - 1].text == ",", parse[joint.i + 1]
    has_main_clause = any(
        word.dep == "ROOT" or (word.dep == "ccomp" and not word.with_dep("mark")) for word in parse[: joint.i]
    )
    if joint.lower not in _NEW_OPENERS or not has_main_clause or after.lower in words("of that as long soon well"):
        return None
    if joint.lower in ("because", "since", "as") and parse[joint.i - 1].pos == "CCONJ":
        return None  # In "and because A, B", A is the cause of what follows.
    if joint.lower in ("and", "then") and (parse[0].lower in _CONDITIONS or joint.head.pos not in ("VERB", "AUX")):
        return None  # The second part would lose its condition, or it is an item of a list.
    opener = _NEW_OPENERS[joint.lower]
    if joint.lower == "which":
        return opener if after_comma and joint.dep in SUBJECTS and joint.head.tag != "VBP" else None
    if joint.lower == "so" and after_comma and after.pos in ("DET", "NOUN", "PRON", "PROPN"):
        return opener
    later = [word for word in parse[joint.i :] if word.dep in ("conj", "ROOT") and word.pos in ("VERB", "AUX")]
    verb = joint.head if joint.dep != "cc" else next(iter(later), joint)
    if any(subject.i > joint.i for subject in verb.with_dep(*SUBJECTS)):
        return opener if after_comma or joint.lower == "because" else None
    return _opener_with_shared_subject(parse, joint, opener) if joint.lower in ("and", "but", "then") else None


def _opener_with_shared_subject(parse: Parse, joint: Word, opener: str) -> str | None:
    verb = after_adverbs(parse, joint.i + 1)
    if is_instruction(parse):
        return opener if verb.tag == "VB" else None
    main = verb.head if verb.dep in ("aux", "auxpass") else verb
    is_main = main.dep == "conj" and all(word.dep in ("conj", "ROOT") for word in main.ancestors())
    if not is_main or not is_finite(verb):
        return None
    pronoun = pronoun_for(main)
    return f"{opener}{pronoun.lower() if opener and pronoun != 'I' else pronoun} "
