import re
from collections.abc import Iterator

from plainly.oracle.language.lexicon import PARTICIPLE, can_be, words
from plainly.oracle.language.verb_groups import (
    BE,
    VerbGroup,
    group_trigger,
    is_participle,
    modifies_noun,
    spelling,
    verb_groups,
)
from plainly.oracle.language.words import Parse, Word, word_at
from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._tense import extent
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_STATES = words("""
    accustomed advanced based biased bored complicated concerned confused convinced dedicated deprecated detailed
    excited experienced finished gone inclined interested involved limited located married needed outdated pleased
    prepared related required satisfied scared situated sophisticated stuck suited supposed surprised tired worried
    become been come got had
""")
_REVERSALS = words("""
    unblocked uncovered underlined understood undertaken undone unified uninstalled unlinked unloaded unlocked
    unmarshaled unmarshalled unmounted unpacked unregistered unwrapped unzipped
""")
_TAKES_A_KEY = words("""
    accompanied delimited divided followed grouped identified indexed keyed multiplied named ordered preceded prefixed
    separated sorted surrounded
""")
_NO_ACTORS = words("default design hand mistake accident name convention reference value")
_ORDER = re.compile(
    r"\b(?:must|should|(?:needs?|has|have|ought) to)(?: (?:not|never|always|also|first|then|only))? be$"
)
_STATES_WITH_PREPOSITION = {
    "associated": "with",
    "composed": "of",
    "comprised": "of",
    "done": "with",
    "focused": "on",
    "tied": "to",
}


@rule(
    "passive-voice",
    Sentence,
    levels="WWEEW",
    aliases=("verb-passive", "passive"),
    trigger=group_trigger(BE, PARTICIPLE),
    parses=True,
)
def passive_voice(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use the active voice.

    The passive voice hides who acts, so the reader cannot tell whether the task is theirs. The profile `plain`
    reports it only where the sentence names its actor or gives an instruction.

    Bad: The token is checked by the gateway.
    Good: The gateway checks the token.
    """
    for group in verb_groups(sentence.parse, BE):
        is_wanted = settings.profile != "plain" or _names_its_actor(group.verb) or _is_an_instruction(sentence, group)
        if is_wanted and _is_passive(sentence.parse, group):
            start, end = extent(sentence, group)
            advice = (
                'Make the actor after "by" the subject.'
                if _names_its_actor(group.verb)
                else "Make the actor the subject, or write an instruction. Do not invent an actor."
            )
            yield Problem(sentence.span(start, end), f'"{sentence.shown(start, end)}" is passive. {advice}')


def _names_its_actor(verb: Word) -> bool:
    """Not "sorted by name", "made by hand" or "raised by one"."""
    actors = (actor for by in verb.with_dep("agent") for actor in by.with_dep("pobj"))
    return verb.lower not in _TAKES_A_KEY and any(one.lower not in _NO_ACTORS and one.pos != "NUM" for one in actors)


def _is_an_instruction(sentence: Sentence, group: VerbGroup) -> bool:
    """As in "must be restarted"."""
    is_order = _ORDER.search(sentence.text, max(group.auxiliary.start - 30, 0), group.auxiliary.end)
    return bool(is_order) and group.verb.dep not in ("relcl", "advcl", "acl")


def _is_passive(parse: Parse, group: VerbGroup) -> bool:
    auxiliary, verb = group
    if not is_participle(verb) or modifies_noun(parse, verb) or (group.subject and group.subject.dep == "expl"):
        return False
    after = word_at(parse, verb.i + 1)
    if after.lower == "by" and word_at(parse, verb.i + 2).lower != "default":
        return True
    if verb.lower in _STATES or _STATES_WITH_PREPOSITION.get(verb.lower) == after.lower:
        return False
    if verb.lower in ("committed", "used", "determined") and group.subject and group.subject.lower in ("i", "we"):
        return False
    if _is_only_negated(verb.lower):
        return False
    if spelling(parse, auxiliary) == "'s" and verb.with_dep("dobj"):
        return False
    is_only_verb = verb.lower in _REVERSALS or not can_be(verb.lower, "adj")
    return verb.tag in ("VBN", "VBD") or auxiliary.lower in ("be", "been", "being") or is_only_verb


def _is_only_negated(participle: str) -> bool:
    """The word "unpacked" names an action, but "unused" says that none occurred."""
    return participle.startswith("un") and participle not in _REVERSALS
