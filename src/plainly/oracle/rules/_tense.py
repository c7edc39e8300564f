"""What the rules on verb groups share: the extent of a finding, and the edits to a simple tense."""

from plainly.oracle.finding import Edit
from plainly.oracle.language.mood import CLAUSE_BREAKS, SUBORDINATORS
from plainly.oracle.language.verb_groups import VerbGroup
from plainly.oracle.language.words import Parse, word_at
from plainly.oracle.sentence import Sentence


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
