"""What the rules on verb groups share: the extent of a finding, and the changes to a simple tense."""

from collections.abc import Iterator

from plainly.oracle.finding import Edit
from plainly.oracle.language.agreement import be_for, subject_of
from plainly.oracle.language.lexicon import words
from plainly.oracle.language.mood import CLAUSE_BREAKS, SUBORDINATORS, is_finite
from plainly.oracle.language.verb_groups import VerbGroup
from plainly.oracle.language.words import Parse, word_at
from plainly.oracle.rule import Rewording
from plainly.oracle.rules._rewording import (
    reword,
    shared_verbs,
    simple_form,
)
from plainly.oracle.sentence import Sentence

# Each names a piece of work that has an end.
WORK_VERBS = words("add change create delete fix implement move remove rename replace rewrite update write")


def extent(sentence: Sentence, group: VerbGroup) -> tuple[int, int]:
    """From the auxiliary, with the word that a contraction hangs on, to the main verb."""
    before = word_at(sentence.parse, group.auxiliary.i - 1)
    attached = before.end == group.auxiliary.start and before.text.isalnum()
    return before.start if attached else group.auxiliary.start, max(group.verb.end, group.main.end)


def clause_opener(parse: Parse, group: VerbGroup) -> str:
    """The word, such as "if", that makes the clause subordinate. It is empty for a main clause."""
    if group.main.dep == "ROOT" and not group.main.with_dep("mark"):
        return ""
    for word in reversed(parse[: group.auxiliary.i]):
        if word.text == "," or word.text in CLAUSE_BREAKS:
            break
        if word.lower in SUBORDINATORS and word.dep != "det":
            return word.lower
    return ""


def is_simple_statement(sentence: Sentence, group: VerbGroup) -> bool:
    """Whether the group is in the usual order, and no other verb shares its auxiliary."""
    subject = group.subject
    between = sentence.parse[group.auxiliary.i + 1 : group.verb.i]
    shared = [verb for verb in group.main.with_dep("conj") if not verb.with_dep("nsubj", "nsubjpass", "aux")]
    tail = sentence.parse[group.main.i + 1 :]
    return (
        group.parser_agrees
        and subject is not None
        and subject.i < group.auxiliary.i
        and group.auxiliary.text.isalpha()
        and group.auxiliary.text.islower()
        and all(word.pos == "ADV" or word.lower == "not" for word in between)
        and not shared
        and not any(word.pos == "CCONJ" and word_at(sentence.parse, word.i + 1).tag == group.main.tag for word in tail)
        and not sentence.text.endswith("?")
    )


def drop_auxiliary(sentence: Sentence, group: VerbGroup, verb: str) -> list[Edit | None]:
    """Remove the auxiliary and give the verb a new form. A line break next to the auxiliary stays."""
    start, end = group.auxiliary.start, group.auxiliary.end
    breaks_after = sentence.span(end, end + 1).of(sentence.source) != " "
    removal = sentence.replace(start - 1, end, "") if breaks_after else sentence.replace(start, end + 1, "")
    return [removal, sentence.replace(group.verb.start, group.verb.end, verb)]


def simple_past(sentence: Sentence, group: VerbGroup) -> Iterator[Rewording]:
    """The hint for a group whose rule knows that the simple past says the same."""
    (auxiliary, verb), main, subject = group, group.main, subject_of(group.main)
    if auxiliary.pos != "AUX" or not is_finite(auxiliary) or extent(sentence, group)[0] != auxiliary.start:
        return
    if verb is not main and not main.lower.endswith("ing"):
        adverbs = [word.text for word in sentence.parse[auxiliary.i + 1 : main.i] if word is not verb]
        yield reword(sentence, auxiliary, main, " ".join([be_for(main, past=True), *adverbs, main.text]))
        return
    form = simple_form(sentence, auxiliary, main, past=True)
    if subject and subject.tag == "PRP" and subject.end + 1 == auxiliary.start:
        # A small model takes a short subject for a part of the old words, and drops it.
        yield reword(sentence, subject, main, f"{subject.text} {form}")
    else:
        yield reword(sentence, auxiliary, main, form)
    yield from shared_verbs(sentence, main, "VBD")
