import re
from collections.abc import Iterator

from plainly.oracle.language.lexicon import any_of, words
from plainly.oracle.language.words import Word
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_ACTIONS = _pairs("""
    activation:activate adjustment:adjust analysis:analyze assessment:assess audit:audit authentication:authenticate
    backup:back_up calculation:calculate calibration:calibrate check:check cleanup:clean comparison:compare
    compilation:compile computation:compute configuration:configure conversion:convert creation:create
    deletion:delete deployment:deploy evaluation:evaluate examination:examine execution:run extraction:extract
    initialization:initialize inspection:inspect install:install installation:install investigation:investigate
    measurement:measure migration:migrate modification:change optimization:optimize reboot:reboot
    registration:register removal:remove replacement:replace reset:reset resolution:resolve restart:restart
    restoration:restore review:review scan:scan search:search synchronization:synchronize
    transformation:transform update:update upgrade:upgrade validation:validate verification:verify
""")
_STATEMENTS = _pairs("""
    assistance:help confirmation:confirm consideration:consider demonstration:show description:describe
    explanation:explain indication:show notification:notify summary:summarize
""")
# For each weak verb, the nouns that hold the real action, and the verb for that action.
_HIDDEN_VERBS = {
    **dict.fromkeys(("perform", "conduct", "undertake", "carry", "do", "effect", "accomplish"), _ACTIONS),
    **dict.fromkeys(("give", "provide", "offer"), _STATEMENTS),
    "make": _pairs("""
        adjustment:adjust assessment:assess assumption:assume attempt:try calculation:calculate choice:choose
        comparison:compare correction:correct decision:decide determination:determine improvement:improve
        modification:change recommendation:recommend selection:select suggestion:suggest use:use
    """),
    "take": _pairs("look:look measurement:measure decision:decide"),
    "reach": _pairs("agreement:agree conclusion:conclude decision:decide"),
}
_VERB_STEMS = frozenset(verb.rstrip("ey") for verb in _HIDDEN_VERBS) - {"do"} | words("made took gave undertook")
_WEAK_VERB = re.compile(rf"\b(?:{any_of(_VERB_STEMS)}|do(?:es|ing|ne)?\b(?! not|n't)|did\b)", re.IGNORECASE)
_NOUN = re.compile(rf"\b{any_of(frozenset().union(*_HIDDEN_VERBS.values()))}(?:e?s)?\b", re.IGNORECASE)


@rule(
    "nominalization",
    Sentence,
    levels="--WW-",
    trigger=lambda text: _WEAK_VERB.search(text) and _NOUN.search(text),
    parses=True,
)
def nominalization(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Put the action in the verb, not in a noun.

    A weak verb with an action noun is longer than the real verb, and says no more.

    Bad: Perform an installation of the agent.
    Good: Install the agent.
    """
    for verb in sentence.parse:
        for noun in verb.with_dep("dobj", "nsubjpass"):
            action = _HIDDEN_VERBS.get(verb.lemma, {}).get(noun.lemma)
            if action and _is_weak(verb, noun):
                start, end = min(verb.start, noun.start), max(verb.end, noun.end)
                message = f'Replace "{verb.text}" and "{noun.text}" with the verb "{action.replace("_", " ")}".'
                yield Problem(sentence.span(start, end), message)


def _is_weak(verb: Word, noun: Word) -> bool:
    if verb.lemma == "carry":
        return any(particle.lower == "out" for particle in verb.with_dep("prt"))
    if verb.lemma in ("give", "provide", "offer") and noun.lemma in ("description", "summary", "notification"):
        # Without "of", the noun is more often a field or a message than an action.
        return any(word.lower == "of" for word in noun.children)
    return True
