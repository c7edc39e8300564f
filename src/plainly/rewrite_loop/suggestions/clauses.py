"""Suggestions that cut a sentence or move a clause."""

from collections.abc import Iterator

from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.lexicon import verb_of, words
from plainly.oracle.language.mood import is_finite, is_instruction
from plainly.oracle.language.verb_groups import after_adverbs
from plainly.oracle.language.words import SUBJECTS, Parse, Word, word_at
from plainly.oracle.sentence import Sentence
from plainly.rewrite_loop.suggestions.forms import (
    Rewording,
    capitalized,
    continued,
    is_singular,
    pronoun_for,
    shared_verbs,
    subject_of,
)

_RESULT_VERBS = words("""
    add allow avoid bring cause create enable ensure force give help improve increase indicate keep lead leave let lower
    make mean prevent produce provide push put raise reduce remove result save suggest trigger
""")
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
_NARROWS_A_CONDITION = words("only or except especially")
_FEWEST_WORDS_IN_A_PART = 4


def own_sentence(sentence: Sentence, at_fault: list[Word]) -> Iterator[Rewording]:
    """For an -ing clause."""
    parse, verb = sentence.parse, at_fault[0]
    comma = next(word for word in reversed(parse[: verb.i]) if word.text == ",")
    earlier = [word for word in parse[: comma.i] if word.pos in ("VERB", "AUX")]
    main = next((word for word in reversed(earlier) if word.dep in ("ROOT", "conj")), None)
    if not (main := main or next(filter(is_finite, earlier), None)):
        return
    tenses = {word.tag for word in earlier} & {"VBD", "VBZ", "VBP"}
    is_past = tenses == {"VBD"} or next(iter(main.with_dep("aux", "auxpass")), main).tag == "VBD"
    # After "I saw that the job runs", the clause is about the job.
    has_inner_clause = any(word.dep == "ccomp" or word.lower == "that" for word in parse[main.i + 1 : comma.i])
    actor = subject_of(main)
    has_modal = any(word.tag == "MD" for word in main.with_dep("aux"))
    is_to_the_reader = is_instruction(parse) or (has_modal and actor is not None and actor.lower == "you")
    lemma = verb_of(verb.lower) or verb.lemma
    is_a_duty = lemma in ("keep", "ensure", "leave") or word_at(parse, verb.i + 1).lower == "sure"
    if is_to_the_reader and (is_a_duty or lemma not in _RESULT_VERBS):
        subject, tag = "", "VB"
    elif has_inner_clause and actor is not None and actor.tag == "PRP":
        subject, tag = "This ", "VBD" if tenses == {"VBD"} else "VBZ"
    elif lemma in _RESULT_VERBS:
        subject, tag = "This ", "VBD" if is_past else "VBZ"
    elif not main.with_dep("auxpass"):  # The subject of a passive verb is not the one that acts.
        subject, tag = f"{pronoun_for(main)} ", "VBD" if is_past else "VBZ" if is_singular(main) else "VB"
    else:
        return
    adverbs = "".join(f"{word.text} " for word in parse[comma.i + 1 : verb.i] if word.lower != "thereby")
    # A small model takes the last word of a hint for the end of the sentence, unless that word is clearly no end.
    last = parse[verb.i + 1] if word_at(parse, verb.i + 1).pos in ("DET", "ADP", "SCONJ", "PRON") else verb
    start = subject + adverbs + inflect(lemma, tag) + sentence.shown(verb.end, last.end)
    yield _cut(sentence, parse[comma.i - 1], last, start)
    yield from shared_verbs(sentence, verb, tag)


def split(sentence: Sentence, at_fault: list[Word]) -> Iterator[Rewording]:
    """At the joint of two clauses that is nearest to the middle."""
    parse = sentence.parse
    inside = parse[_FEWEST_WORDS_IN_A_PART:-_FEWEST_WORDS_IN_A_PART]
    openers = {word: opener for word in inside if (opener := _opener(parse, word)) is not None}
    if openers:
        joint = min(openers, key=lambda word: abs(2 * word.i - len(parse)))
        end, after = parse[joint.i - (2 if parse[joint.i - 1].text == "," else 1)], parse[joint.i + 1]
        yield _cut(sentence, end, after, openers[joint] + sentence.shown(after.start, after.end))


def condition_first(sentence: Sentence, at_fault: list[Word]) -> Iterator[Rewording]:
    parse, opener = sentence.parse, at_fault[0]
    last = parse[-2] if parse[-1].text in ".:" else parse[-1]
    # After these words, the condition can govern only a part of the instruction.
    is_partial = any(word.lower in _NARROWS_A_CONDITION for word in parse[: opener.i])
    if is_partial or any(word.text == "," for word in parse[opener.i : last.i]):
        return
    condition = sentence.shown(opener.start, last.end)
    joints = [word for word in parse[1 : opener.i - 1] if word.lower in ("so", "but") and parse[word.i - 1].text == ","]
    if joints:  # The condition does not govern the clause before the joint.
        instruction = sentence.shown(joints[-1].end, opener.start).strip(" ,")
        yield _cut(sentence, parse[joints[-1].i - 2], last, f"{joints[-1].text} {condition}, {instruction}")
    else:
        first = next((parse[word.i + 1] for word in reversed(parse[: opener.i - 1]) if word.text == ":"), parse[0])
        yield Rewording(
            first, last, f"{capitalized(condition)}, {continued(sentence, first, opener.start).rstrip(',')}"
        )


def _cut(sentence: Sentence, end: Word, last: Word, start: str) -> Rewording:
    return Rewording(end, last, f"{sentence.shown(end.start, end.end)}. {capitalized(start)}")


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
