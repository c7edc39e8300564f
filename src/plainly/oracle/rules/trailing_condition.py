import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from plainly.oracle.finding import Edit
from plainly.oracle.language.lexicon import can_be, words
from plainly.oracle.language.mood import CLAUSE_BREAKS, imperatives, is_finite
from plainly.oracle.language.verb_groups import is_ing_verb
from plainly.oracle.language.words import Parse, Word, word_at
from plainly.oracle.rule import Edits, Problem, Rewording, rule
from plainly.oracle.rules._rewording import (
    capitalized,
    continued,
    hinter,
    new_sentence,
    reword,
)
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_CONDITIONS = words("if when whenever unless")
_LATER_CONDITION = re.compile(r"[ (](?:if|when|whenever|unless) ", re.IGNORECASE)
_STATEMENT = re.compile(r"(?:The|This|That|These|Those|It|There|They|We|I|An?|Each|Its|Our|Your) [^,:;(—–]*$")
# After one of these verbs, the clause is the object: "Check if the port is open".
_ASKING_VERBS = words("""
    ask check choose confirm consider control decide describe detect determine document evaluate explain figure find
    analyze analyse assess clarify discover establish examine identify inquire inspect investigate judge measure
    monitor observe predict probe query question recall recheck research review track try validate watch double-check
    indicate know learn look note record remember say see show specify state tell test understand verify wonder
""")
# "When" after one of these describes the noun: "the time when the alert fired".
_TIME_NOUNS = words("""
    time timestamp moment instant date day hour week month year period interval point phase occasion case situation
    scenario circumstance
""")
_PLAIN_WITH_OBJECT = words("choose see specify")
_LONGEST_MOVED = 12  # In words. A longer condition would bury the instruction.
_LINE_BREAK = re.compile(r"[ \t]*[\r\n][\s>]*")
_LEADS_TO_A_LIST = words("following these below")
_RESULT_VERBS = words("return raise throw yield fail fire run exit print report send trigger warn alert")
_RESULT = re.compile(r"(?:Return|Raise|Throw|Yield)\b")
_CHANGES = re.compile(
    r"#+ \[?(?:unreleased|v?\d+\.\d+[\w.-]*|added|changed|fixed|removed|changes|(?:bug )?fixes)\]?"
    r"(?:\(\S*\))?[\s\d()–—-]*?$",
    re.IGNORECASE | re.MULTILINE,
)
_PROGRAMMING_VERBS = words("allow cause configure force instruct program schedule set tell")
_NOT_ACTIONS = words("see get be have notice find receive expect end lose")
_BACK_REFERENCES = words("it its they them their so one this that these those not any")
_NARROWS_A_CONDITION = words("only or except especially")


def _may_be_instruction(text: str) -> bool:
    return bool(_LATER_CONDITION.search(text)) and not _STATEMENT.match(text)


@rule(
    "trailing-condition",
    Sentence,
    levels="EWEE-",
    fixes="unsafe",
    trigger=_may_be_instruction,
    parses=True,
    reads_far=True,
)
def trailing_condition(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Put the condition before the instruction.

    A reader who follows steps can act before they get to the condition.

    Bad: Delete the lock file if the build stops.
    Good: If the build stops, delete the lock file.
    """
    if _describes_code(sentence):
        return
    verbs = sorted({*imperatives(sentence.parse), *_addressed(sentence.parse)}, key=lambda verb: verb.i)
    # A comment tells what the code below it does, and it leads with that.
    can_move = len(verbs) == 1 and sentence.block.home == "page"
    for verb, next_verb in zip(verbs, [*verbs[1:], None], strict=False):
        clause = sentence.parse[verb.i + 1 : next_verb.i if next_verb else None]
        if opener := _condition(sentence.parse, verb, clause):
            message = _message(sentence.parse, opener, is_first=verb is verbs[0])
            fix = partial(_move_to_front, sentence, verb, opener) if can_move else None
            hint = hinter(_condition_first, sentence, verb, opener) if len(verbs) == 1 else None
            yield Problem(sentence.span(opener.start, opener.end), message, unsafe=fix, hint=hint)


def _describes_code(sentence: Sentence) -> bool:
    """A commit subject, a changelog entry and the summary of a function only have the form of an instruction."""
    block = sentence.block
    if block.role == "item" and _CHANGES.match(sentence.source, sentence.source.rfind("\n#", 0, block.span.start) + 1):
        return True
    says_a_result = block.home == "comment" and _RESULT.match(sentence.text)
    return block.role == "subject" or block.home == "contract" or bool(says_a_result)


def _message(parse: Parse, opener: Word, *, is_first: bool) -> str:
    if (parse[opener.i - 1].lower, opener.lower) == ("only", "if"):
        return 'Put the condition first, and keep its limit. Write "Unless ..., do not ...".'
    if not is_first:  # At the start of this sentence, the condition would also govern the earlier instruction.
        return f'Give this instruction its own sentence, and start that with the "{opener.lower}" clause.'
    return f'Move the "{opener.lower}" clause before the instruction, and put a comma after it.'


def _addressed(parse: Parse) -> Iterator[Word]:
    """The verb of each instruction that starts with "you": "You must restart it"."""
    for word in parse:
        if word.lower != "you" or word.dep != "nsubj" or word.head.dep != "ROOT" or parse[-1].text == "?":
            continue
        verb, helpers = word.head, {helper.lower for helper in word.head.with_dep("aux", "neg")}
        if any(earlier.lower in _CONDITIONS for earlier in parse[: word.i]) or verb.lemma in _NOT_ACTIONS:
            continue
        if verb.lemma == "need" and not helpers & {"not", "n't"}:
            yield from (action for action in verb.with_dep("xcomp") if action.tag == "VB")
        elif helpers & {"must", "should"} or (helpers == {"can"} and _depends_on_reader(parse, verb)):
            yield verb


def _depends_on_reader(parse: Parse, verb: Word) -> bool:
    """With "if you want", "you can" tells the reader what to do. With another condition, it states a fact."""
    return any(word.lower == "if" and word_at(parse, word.i + 1).lower == "you" for word in parse[verb.i :])


def _condition(parse: Parse, verb: Word, clause: Parse) -> Word | None:
    """The word that opens a condition on this instruction."""
    if verb.lemma in ("note", "notice", "suppose", "imagine", "assume"):
        return None
    if verb.lemma in ("ask", "tell") and not any(word.lower == "you" for word in clause):
        return None  # "Ask the owner when the freeze ends."
    # In "Fix the crash when it starts", and after a relative clause, "when" is about the nearer words.
    is_when_taken = verb.lemma in ("fix", "prevent", "correct")
    for word in clause:
        if word.text in CLAUSE_BREAKS - {"(", ")"} or (is_when_taken and word.lower in ("when", "whenever")):
            return None
        if (word.lower, word.dep) == ("that", "mark") and word.head.dep == "ccomp":
            return None
        if _opens_own_statement(parse, word):
            return None
        if word.lower in _CONDITIONS:
            is_for_another = _limits_purpose(parse, verb, word) or _completes_inner_verb(parse, verb, word)
            return word if _is_condition(parse, word) and not is_for_another else None
        if is_finite(word):
            if not _describes_noun(word):
                return None  # The condition belongs to a statement inside the instruction.
            is_when_taken = True
    return None


def _opens_own_statement(parse: Parse, word: Word) -> bool:
    """Whether a relative clause starts here and runs on to the condition: "Call it, which returns 1 if ..."."""
    if word.lower not in ("which", "who", "that") or word.tag not in ("WDT", "WP"):
        return False
    clause = list(takewhile(lambda later: later.lower not in _CONDITIONS, parse[word.i + 1 :]))
    if any(later.text in (",", ")") for later in clause) or word_at(parse, word.i + len(clause) + 2).lower == "you":
        return False
    says_a_result = any(later.lemma in _RESULT_VERBS and later.tag not in ("VBD", "VBN") for later in clause[:2])
    # In "a hook that stops the job if", the clause says what kind of thing to use.
    is_indefinite = any(earlier.lower in ("a", "an") for earlier in parse[max(word.i - 4, 0) : word.i])
    names_a_kind = (
        is_indefinite and word_at(parse, word.i + 1).tag == "VBZ" and word_at(parse, word.i + 1).pos == "VERB"
    )
    return says_a_result or names_a_kind or word_at(parse, word.i - 1).text in (",", "(")


def _limits_purpose(parse: Parse, verb: Word, opener: Word) -> bool:
    """In "Set a timer to delete entries when they expire", the condition is on "delete"."""
    after = word_at(parse, opener.i + 1)
    is_parsed_on_verb = opener.lower in ("if", "unless") and opener.head.head is verb
    if is_parsed_on_verb or after.lower == "you" or after.pos in ("VERB", "ADJ", "ADV"):
        return False
    purposes = [word for word in parse[verb.i + 1 : opener.i] if word.lower == "to" and _is_verb(parse[word.i + 1])]
    return any(word_at(parse, to.i - 1) is not verb and parse[to.i - 1].pos != "ADJ" for to in purposes)


def _completes_inner_verb(parse: Parse, verb: Word, opener: Word) -> bool:
    """In "Add a test that fails if" and "Set the pod to restart if", the inner verb says nothing without the clause."""
    if opener.i - verb.i < 4 or word_at(parse, opener.i + 1).lower == "you" or opener.lower == "unless":
        return False
    link, inner = parse[opener.i - 2], parse[opener.i - 1]
    if link.lower in ("that", "which"):
        return inner.tag in ("VBZ", "VBP") or (inner.tag == "NNS" and can_be(inner.lemma, "verb"))
    is_value = verb.lemma == "set" and inner.tag != "VB"  # "Set the level to debug if ..."
    return link.lower == "to" and verb.lemma in _PROGRAMMING_VERBS and not is_value and can_be(inner.lower, "verb")


def _is_verb(word: Word) -> bool:
    return word.tag == "VB" or (can_be(word.lower, "verb") and not can_be(word.lower, "noun"))


def _describes_noun(verb: Word) -> bool:
    main = verb.head if verb.dep in ("aux", "auxpass") else verb
    return main.dep in ("relcl", "acl", "amod") or not main.with_dep("nsubj", "nsubjpass", "expl")


def _is_condition(parse: Parse, opener: Word) -> bool:
    before, after = word_at(parse, opener.i - 1), word_at(parse, opener.i + 1)
    if (
        opener.text.istitle()
        or before.lower in ("as", "even", "what", "and", "but", "or", "of", "about", "for", "than", "an", "the")
        or after.lemma in ("statement", "block", "clause", "branch", "expression")
        or after.lower == "to"
        or (before.pos == "ADV" and word_at(parse, opener.i - 2).lower == "or")  # "Each month, or sooner if it leaks."
    ):
        return False
    if opener.lower == "when" and (is_ing_verb(after) or _is_time_noun(parse, before)):
        return False
    if opener.lower == "if" and [word.lower for word in parse[-3:-1]] == ["or", "not"]:
        return False
    asker = word_at(parse, opener.i - 2) if before.lower in ("out", "first", "again") else before
    is_verb = asker.pos == "VERB" or asker.i == 0
    asks = asker.lemma in _ASKING_VERBS or (before.lower == "out" and asker.lemma in ("work", "sort"))
    is_object = asks and is_verb and opener.lower != "unless"
    return not is_object or (asker.lemma == "know" and word_at(parse, asker.i - 2).lower == "let")


def _is_time_noun(parse: Parse, noun: Word) -> bool:
    """In "one at a time when" and "each day when", the noun does not take the clause."""
    lead = [word_at(parse, noun.i - back).lower for back in (2, 1)]
    return noun.lemma in _TIME_NOUNS and lead != ["at", "a"] and lead[1] not in ("each", "every", "this", "that")


def _move_keeps_meaning(sentence: Sentence, verb: Word, opener: Word) -> bool:
    """The fix and the hint both need this."""
    parse = sentence.parse
    rest, condition = parse[verb.i + 1 : opener.i], parse[opener.i : -1]
    if not _is_whole_condition(condition) or not _has_one_reading(rest):
        return False
    if _refers_back(condition) and any(word.pos in ("NOUN", "PROPN") for word in rest):
        return False  # At the front, "it" points to an earlier sentence.
    if verb.lemma in ("make", "have", "let", "ensure"):  # In "Have it exit if", the condition is on "exit".
        return False
    if word_at(parse, verb.i + 1).lower == "to" and verb.lemma == "set":  # "Set to 1 if it failed" describes a value.
        return False
    if _opens_sentence(parse, verb) and _reads_as_an_option(sentence, opener):
        return False
    if parse[-1].text == ":" and (condition[-1].pos != "NOUN" or _LEADS_TO_A_LIST & {word.lower for word in condition}):
        return False  # In "Use it when you have:", the list completes the condition.
    # "Check the pods if they restart" can ask whether they do.
    return verb.lemma not in _ASKING_VERBS - _PLAIN_WITH_OBJECT and opener.head.head is verb


def _condition_first(sentence: Sentence, verb: Word, opener: Word) -> Iterator[Rewording]:
    parse = sentence.parse
    last = parse[-2] if parse[-1].text in ".:" else parse[-1]
    # After these words, the condition can govern only a part of the instruction.
    is_partial = any(word.lower in _NARROWS_A_CONDITION for word in parse[: verb.i])
    if is_partial or not _move_keeps_meaning(sentence, verb, opener):
        return
    condition = sentence.shown(opener.start, last.end)
    joints = [word for word in parse[1 : opener.i - 1] if word.lower in ("so", "but") and parse[word.i - 1].text == ","]
    if joints:  # The condition does not govern the clause before the joint.
        instruction = sentence.shown(joints[-1].end, opener.start).strip(" ,")
        yield new_sentence(sentence, parse[joints[-1].i - 2], last, f"{joints[-1].text} {condition}, {instruction}")
    else:
        first = next((parse[word.i + 1] for word in reversed(parse[: opener.i - 1]) if word.text == ":"), parse[0])
        yield reword(
            sentence, first, last, f"{capitalized(condition)}, {continued(sentence, first, opener.start).rstrip(',')}"
        )


def _move_to_front(sentence: Sentence, verb: Word, opener: Word) -> Edits:
    parse = sentence.parse
    first, last = parse[0], parse[-1]
    instruction, condition = parse[: opener.i], parse[opener.i : -1]
    if instruction[-1].text == ",":  # The author made the condition an afterthought.
        return ()
    if not _opens_sentence(parse, verb) or last.text not in (".", ":", "!") or _has_hard_break(sentence):
        return ()
    if not _move_keeps_meaning(sentence, verb, opener) or not _reads_well_apart(instruction[verb.i + 1 :], condition):
        return ()
    start = sentence.span().start
    follows_markup = start != sentence.block.span.start and not sentence.source[start - 1].isspace()
    if follows_markup or not first.text.istitle() or sentence.has_markup(instruction[-1].end - 1, last.end):
        return ()
    moved = _LINE_BREAK.sub(" ", sentence.span(opener.start + 1, last.start).of(sentence.source))
    return [
        sentence.replace(0, 1, f"{opener.text[0].upper()}{moved}, {first.text[0].lower()}"),
        Edit(sentence.span(instruction[-1].end, last.start), ""),
    ]


def _opens_sentence(parse: Parse, verb: Word) -> bool:
    return [word.lower for word in parse[: verb.i]] in ([], ["please"], ["do", "not"], ["never"], ["always"])


def _reads_as_an_option(sentence: Sentence, opener: Word) -> bool:
    """The text on an option leads with what it does: "Print a trace when the build fails"."""
    is_indented = sentence.block.role == "paragraph" and bool(sentence.block.prefix)
    is_addressed = sentence.parse[0].lower == "please" or any(word.lower in ("you", "your") for word in sentence.parse)
    return not is_addressed and (is_indented or opener.lower in ("when", "whenever"))


def _has_hard_break(sentence: Sentence) -> bool:
    return bool(re.search(r"(?:  |\\)[\r\n]", sentence.span().of(sentence.source)))


def _is_whole_condition(condition: Parse) -> bool:
    """Whether the clause runs to the end of the sentence."""
    for word in condition:
        if word.text == "," or word.text in CLAUSE_BREAKS or word.lower in ("because", "otherwise", "then", "but"):
            return False
        if word.lower in _CONDITIONS and word is not condition[0]:
            return False
    return True


def _refers_back(condition: Parse) -> bool:
    return any(word.lower in _BACK_REFERENCES and word.dep not in ("det", "neg", "mark") for word in condition)


def _reads_well_apart(rest: Parse, condition: Parse) -> bool:
    """Whether the condition and the words after the verb are each complete."""
    is_clause = any(map(is_finite, condition)) or (len(condition) == 2 and condition[1].tag in ("JJ", "VBN"))
    is_complete = any(word.tag not in ("RP", "RB") for word in rest) and rest[-1].tag not in ("IN", "DT", "CC", "TO")
    return is_clause and is_complete and len(condition) <= _LONGEST_MOVED and not _refers_back(condition)


def _has_one_reading(rest: Parse) -> bool:
    """With a second verb or a word such as "only", the condition can belong to that word."""
    doubtful = ("only", "especially", "except", "particularly", "(", ",", "or", "instead", "which", "who")
    rest = rest[:-1] if rest and rest[-1].text == "," else rest
    return not any(word.lower in doubtful or (word.pos in ("VERB", "AUX") and word.dep != "amod") for word in rest)
