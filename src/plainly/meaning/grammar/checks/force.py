"""A requirement stays a requirement, a choice stays a choice, and a doubt stays a doubt."""

import re
from collections import Counter
from collections.abc import Iterator

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import FORCE_CUE, Clause, Force, force_of
from plainly.meaning.grammar.terms import shown

_BINDING: tuple[Force, ...] = ("a requirement", "an instruction")
_BREACHES: dict[Force, tuple[Force, ...]] = {
    "a requirement": ("advice", "an option", "a doubt"),
    "an instruction": ("an option", "a doubt", "advice"),
    "advice": ("an option", "a requirement"),
    "an option": (*_BINDING, "advice"),
    "a doubt": (*_BINDING, "advice", "a fact"),
    "a fact": ("a doubt",),
}
# "You can opt in by setting it" and "To opt in, set it" say the same.
_OFFERS = re.compile(
    r"\bif (?:you (?:want|like|prefer|wish|need)|necessary|needed)|(?:^|, )(?:to|for) |\b(?:or|not)\b|n't"
)
# "Only an owner can do it" is a requirement too.
_EXCLUDES = re.compile(r"\b(?:only|no|before|neither|not all|in case)\b")
_PLAINLY_OPTIONAL = re.compile(r"\b(?:optionally|welcome to|ha(?:ve|s) to|(?:required|obliged) to|need not)\b")
_ONLY_IF = re.compile(r"\bonly (?:if|when|after|once)\b")
_FIRM = re.compile(
    r"\bshould (?:be \w+ )?(?:never|always|only|immediately)\b|\bmay (?:not|only|never)\b|\bcould (?:not|n't)"
)
_DUTIES: tuple[Force, ...] = ("a requirement", "advice")
_DUTY = re.compile(
    r"\b(?:must|should|(?:ha(?:ve|s)|needs?|required) to|prohibited|recommend\w*|ideally|good practice)\b"
)
_SOFT = re.compile(r"\b(?:recommend|advis|suggest|encourag|consider|ideal|good idea|want|wish)")
_DOUBT = re.compile(
    r"(?:may(?! \d)|might|perhaps|maybe|probably|possibly|likely|suspect(?:s|ed)?(?= that| the)|my guess|"
    r"believed?|thought to|(?:appears?|seems?) to|suggests?(?= (?:that|an?) )|as far as \w+ (?:can tell|know))\b"
)
_LEAVES_ROOM = re.compile(
    r"\b(?:can\w*|could|may\w*|might|would|should|if|whether|perhaps|probab|possib|potential|\w*likely|suspect|"
    r"believ|th(?:ink|ought)|appear|seem|suggest|apparent|sometimes|risk|chance|expect|optional|allow|permit|lets?\b|"
    r"able|free|consider|recommend|permissible|welcome|subject to|guess|"
    r"points? to|look|usual|know|sure|guarantee|liable)"
)
_HAD_ROOM = re.compile(rf"{_LEAVES_ROOM.pattern}|\bwhen")
_MERE_HINT = re.compile(r"\b(?:may|might) (?:\w+ )?(?:want|wish)|^consider")
_ALLOWS = re.compile(r"\b(?:lets?|allow|possib|sometimes|risk|chance)")


def check(old: View, new: View) -> Iterator[Breach]:
    for clause, other in [*_shifts(old), *_only_cues(old)]:
        if other.force in _BREACHES[clause.force] and not _is_excused(clause, other, old):
            message = f"The source has {clause.force} in {_shown(clause)}, but the rewrite makes it {other.force}."
            yield Breach("obligation", message)
    # A doubt can stand far from its verb, so this looks at the whole stretch.
    for view, change, room in ((old, "lost", _LEAVES_ROOM), (new, "added", _HAD_ROOM)):
        for token in view.own.tokens:
            doubt = not token.is_free and _DOUBT.match(token.statement.lower, token.word.start)
            if doubt and not view.cues(room, token)[1]:
                if any(one.force in _BINDING for one in view.facing(view.own.clause_of[token])):
                    continue
                yield Breach("obligation", f'The rewrite {change} the doubt "{doubt[0]}" in {shown(token.in_phrase)}.')


def changes_to_review(old: View) -> Iterator[str]:
    """The changes of strength that can be right. Only a person knows."""
    for clause, other in _shifts(old):
        is_firm, is_soft = _FIRM.search(clause.lower), _SOFT.search(clause.head.statement.lower)
        if is_firm and "may" in is_firm[0] and other.force in _BINDING:
            yield f"{_shown(clause)} is now a ban: {_shown(other)}. Check that it was not a doubt."
        elif is_soft and (clause.force, other.force) == ("advice", "an instruction"):
            yield f"{_shown(clause)} is now an instruction: {_shown(other)}."
    for clause in old.own.clauses:
        is_a_rule = clause.force == "advice" and _FIRM.search(clause.lower)
        if is_a_rule and any(_SOFT.search(one.head.statement.lower) for one in old.facing(clause)):
            yield f"{_shown(clause)} is now a recommendation. Check that it was not a rule."


def _shown(clause: Clause) -> str:
    return shown(clause.predicates[-1].in_phrase)


def _shifts(old: View) -> Iterator[tuple[Clause, Clause]]:
    """A real change takes one cue away and brings another. If not, the parse tied a cue to the wrong verb."""
    for clause in old.own.clauses:
        others = old.facing(clause)
        if not others or clause.head.statement.text.endswith("?") or any(one.force == clause.force for one in others):
            continue
        was, now = (Counter(map(force_of, cues)) for cues in old.cues(FORCE_CUE, clause.head))
        before, after = clause.force, others[0].force
        if {before, after} == {"a doubt", "a fact"}:
            for counts in (was, now):
                counts["a doubt"] += counts["an option"]
        if all(
            more[force] > less[force] for force, more, less in ((before, was, now), (after, now, was)) if more[force]
        ):
            yield clause, others[0]


def _only_cues(old: View) -> Iterator[tuple[Clause, Clause]]:
    """If each version of a stretch has one clause with a duty, the two face each other, whatever their verbs."""
    duties = [[one for one in side.clauses if _DUTY.search(one.lower)] for side in (old.own, old.other)]
    for clause in (one for one in duties[0] if one.force in _DUTIES):
        olds, news = (
            [one for one in side if one.head.statement in statements]
            for side, statements in zip(duties, old.stretch(clause.head), strict=True)
        )
        if len(olds) == len(news) == 1 and news[0].force in _DUTIES:
            yield clause, news[0]


def _is_excused(clause: Clause, other: Clause, old: View) -> bool:
    forces = {clause.force, other.force}
    if _FIRM.search(clause.lower) and other.force in _BINDING:
        return True
    if any(one.force == "an option" and _PLAINLY_OPTIONAL.search(one.lower) for one in (clause, other)):
        return False
    if "an instruction" in forces and forces & {"an option", "a doubt"}:
        instruction = clause if clause.force == "an instruction" else other
        statement = instruction.head.statement
        has_a_purpose = any(word.tag == "TO" for word in statement.words)
        return bool(_OFFERS.search(statement.lower) or has_a_purpose or statement.marker or not clause.is_main)
    if forces == {"a doubt", "a fact"}:
        fact = clause if clause.force == "a fact" else other
        return bool(old.cues(_ALLOWS, clause.head)[fact is other]) or fact.tense is None or not fact.is_main
    if forces == {"an option", "a requirement"}:
        return any(_EXCLUDES.search(one.lower) or _ONLY_IF.search(one.head.statement.lower) for one in (clause, other))
    return other.force == "an option" and bool(_MERE_HINT.search(clause.lower))
