import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.agreement import subject_of
from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.ing_forms import can_classify, is_adjective, is_compound_noun
from plainly.oracle.language.lexicon import words
from plainly.oracle.language.verb_groups import (
    BE,
    VerbGroup,
    after_adverbs,
    group_trigger,
    is_ing_verb,
    is_participle,
    verb_groups,
)
from plainly.oracle.language.words import Parse, Word, word_at
from plainly.oracle.rule import Edits, Problem, Rewording, rule
from plainly.oracle.rules._rewording import (
    hinter,
    reword,
    shared_verbs,
)
from plainly.oracle.rules._tense import (
    WORK_VERBS,
    clause_opener,
    drop_auxiliary,
    extent,
    is_simple_statement,
    simple_past,
)
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

# After one of these subjects, the -ing word names the thing: "The first step is installing the tool".
_NAMING_SUBJECTS = words("""
    advantage aim alternative approach benefit capability cause challenge difference downside drawback example
    exception fix focus goal hobby
    idea key minimum mistake objective option part pitfall point practice priority purpose
    behavior behaviour bottleneck difficulty
    pattern antipattern convention habit idiom remedy cure secret recipe tactic recommendation suggestion proposal
    limitation disadvantage tradeoff catch danger symptom intent intention motivation scenario possibility essence
    reason responsibility solution step strategy technique thing trick use way workaround
""")
# With one of these words before it, another abstract noun also names a thing: "A common task is parsing a log".
_RANKS = words("""
    another best better biggest common easiest favorite favourite final first frequent good hard hardest important last
    main major next only popular preferred primary recommended second simplest typical usual
""")
_RANKED_SUBJECTS = words("""
    bug choice complaint concern cost error feature issue job method request requirement result
    risk task work
""")
_COURSE_OF_A_PROBLEM = words("affect be become block cause come get go grow happen impact make occur prevent spread")
_OPEN_CLAUSES = words("if when whenever unless whether")
_STATE_VERBS = words("use rely depend")
# With "you", these say what the reader's setup or task is.
_SETUP_VERBS = words("build deploy develop run target work write")
# A process or a port is in use at this moment, but these have a lasting habit.
_LASTING_SUBJECTS = words("""
    you we user developer people team project app application code library package module site plugin repository
""")
_THIS_MOMENT = re.compile(r"\b(?:now|currently|still|today|at the moment|at present|actively|always|constantly)\b")
_PINS_A_MOMENT = words("at still when while")
_PLANNERS = words("i we team")


@rule(
    "progressive-tense",
    Sentence,
    levels="EWEE-",
    aliases=("verb-progressive",),
    fixes="unsafe",
    trigger=group_trigger(BE, r"(?!\w*thing\b|during\b|string\b)(?:\w+-)?\w+in[g']"),
    parses=True,
)
def progressive_tense(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use a simple tense, not "be" with an -ing verb.

    An -ing word can be a verb, a noun or an adjective. A simple tense is shorter and has one reading.

    Bad: If you are using a proxy, set the port.
    Good: If you use a proxy, set the port.
    """
    for group in verb_groups(sentence.parse, BE):
        if _is_progressive(sentence.parse, group):
            start, end = extent(sentence, group)
            message = (
                f'Replace "{sentence.shown(start, end)}" with a simple tense. '
                'If it matters that the action continues, add "now" or "still".'
            )
            fix, hint = partial(_simple_tense, sentence, group), hinter(_hint, sentence, group)
            yield Problem(sentence.span(start, end), message, unsafe=fix, hint=hint)


def _is_progressive(parse: Parse, group: VerbGroup) -> bool:
    auxiliary, verb = group
    if not is_ing_verb(verb) or auxiliary.lower == "being" or is_adjective(parse, verb):
        return False
    after = word_at(parse, verb.i + 1)
    if verb.lower == "going" and after.lower == "to" and word_at(parse, verb.i + 2).tag in ("VB", "RB", ".", ""):
        return False
    if verb.lower == "being" and is_participle(after_adverbs(parse, verb.i + 1)):
        return True
    subject = group.subject
    if (subject and _names_an_action(parse, subject, verb)) or (verb.lower, after.lower) == ("being", "able"):
        return False
    if is_compound_noun(parse, verb) and not (subject and subject.lower in ("i", "you", "we")):
        return False
    if subject and subject.lower in ("these", "those") and can_classify(parse, verb):
        return False
    if group.parser_agrees:
        return True
    if auxiliary.dep in ("relcl", "ccomp", "csubj") and verb.dep not in ("xcomp", "acomp", "attr"):
        return verb.tag == "VBG" and verb.dep != "advcl"
    return verb.tag == "VBG" or (not verb.text.istitle() and after.pos != "NOUN")


def _names_an_action(parse: Parse, subject: Word, verb: Word) -> bool:
    if subject.lower == "problem":
        return verb.lemma not in _COURSE_OF_A_PROBLEM
    if subject.lower == "one":  # "One of the goals is finding bugs."
        return any(word.lemma in _NAMING_SUBJECTS for word in parse[subject.i + 2 : subject.i + 6])
    if subject.dep == "csubj":
        return subject.subtree()[0].lower == "what" or subject.tag == "VBG"
    is_use_case = subject.lower == "case" and word_at(parse, subject.i - 1).lower == "use"
    is_ranked = subject.lower in _RANKED_SUBJECTS and any(word.lower in _RANKS for word in subject.children)
    return is_use_case or is_ranked or subject.dep == "expl" or subject.lower in _NAMING_SUBJECTS


def _is_lasting(sentence: Sentence, group: VerbGroup) -> bool:
    subject, verb = group.subject, group.verb
    if subject is None or subject.lemma not in _LASTING_SUBJECTS or _THIS_MOMENT.search(sentence.text):
        return False
    after = word_at(sentence.parse, verb.i + 1)
    if after.lower in ("up", "out", "into", "low", "around", "too", "more", "all"):
        return False
    return verb.lemma in _STATE_VERBS or (subject.lower == "you" and verb.lemma in _SETUP_VERBS)


def _simple_tense(sentence: Sentence, group: VerbGroup) -> Edits:
    """The simple present says that a thing is a habit. So an action that is under way gets no fix."""
    auxiliary, verb = group
    if not is_simple_statement(sentence, group) or verb is not group.main or not _is_lasting(sentence, group):
        return ()
    helpers = [word.lower for word in verb.with_dep("aux")]
    if helpers == ["will", "be"] and verb.lemma in _STATE_VERBS:
        return drop_auxiliary(sentence, group, verb.lemma)
    is_open = clause_opener(sentence.parse, group) in _OPEN_CLAUSES or verb.dep == "relcl"
    if helpers not in (["is"], ["are"], ["am"]) or not is_open:
        return ()
    is_singular = auxiliary.lower == "is"
    between = [word.lower for word in sentence.parse[auxiliary.i + 1 : verb.i]]
    if "not" not in between:
        return drop_auxiliary(sentence, group, inflect(verb.lemma, "VBZ") if is_singular else verb.lemma)
    if between[0] != "not":
        return ()
    helper = sentence.replace(auxiliary.start, auxiliary.end, "does" if is_singular else "do")
    return [helper, sentence.replace(verb.start, verb.end, verb.lemma)]


def _hint(sentence: Sentence, group: VerbGroup) -> Iterator[Rewording]:
    """Only the fix writes the simple present. This is for a plan, and for a report on a stretch of the past."""
    (auxiliary, verb), main, subject = group, group.main, subject_of(group.main)
    if auxiliary.lower in ("was", "were"):
        # "It was running" and "It was reading the file when ..." give the state at one moment.
        is_event = verb is not main or bool(main.with_dep("dobj", "neg"))
        if is_event and not any(word.lower in _PINS_A_MOMENT for word in sentence.parse):
            yield from simple_past(sentence, group)
    elif auxiliary.lower in ("am", "is", "are") and main.i == auxiliary.i + 1 and main.lemma in WORK_VERBS:
        is_plan = subject is not None and subject.lower in _PLANNERS and not _THIS_MOMENT.search(sentence.text)
        if is_plan and not clause_opener(sentence.parse, group):
            yield reword(sentence, auxiliary, main, f"will {main.lemma}")
            yield from shared_verbs(sentence, main, "VB")
