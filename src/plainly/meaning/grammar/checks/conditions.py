"""A condition stays a condition, and it governs the same clauses."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import DENIALS, Clause
from plainly.meaning.grammar.links import Link
from plainly.meaning.grammar.terms import shown
from plainly.meaning.grammar.vocabulary import are_opposites

_CONDITIONS = ("if", "when", "unless")
_WITH_A_SCOPE = (*_CONDITIONS, "for")
_ANY = re.compile(
    r"\b(?:if|unless|when\w*|once|until|after\w*|before|provided|as long as|as soon as|in the event|assuming|whether|"
    r"cases?|otherwise|except\w*|where|while|during|only|without|then|time|first)\b|^(?:for|to|with|on|in|should) |\?"
)
_CARRIES_ON = re.compile(
    r"\b(?:then|th(?:at|is|ese|ose)(?= case| situation| time| point|$)|if so|so|instead|otherwise|also|too)\b|"
    r"^(?:either|or|next|first)\b|^th(?:is|at)\b"
)
_LOOKS_BACK = re.compile(r"^(?:this|that|the exception|the same)\b|\bdo(?:es)? (?:so|this|that)\b")
_SUPPOSES = re.compile(r"\b(?:may|might|can|suppose|sometimes|applies|such an?|so|or)\b")
_ALWAYS = re.compile(r"\b(?:(?:either|any|every|all) cases?|either way|always|regardless|anyway|whether or not)\b")
_TURNS = DENIALS - {"without"} | {"off", "fail", "fails"}
_REACH = 10  # In sentences.
_JOINERS = ("and", "or")
_LISTS_CHOICES = re.compile(
    r"\b(?:support\w*|accept\w*|such as|like|includ\w+|examples?|e\.g|not|no|never|without|nor|either|both)\b|n't"
)


def check(old: View, new: View) -> Iterator[Breach]:
    for link in (one for one in old.own.links if one.opener and one.terms):
        if link.relation in (*_CONDITIONS, "after", "until") and _is_lost(link, old):
            yield Breach("condition", f"The rewrite lost the condition {shown(link.own)}.")
        elif link.relation in _WITH_A_SCOPE:
            yield from _changes(link, old)
    for link in old.own.links:
        twins = _twins(link, old) if link.opener.startswith("even") else []
        if twins and all(one.relation == "unless" for one in twins):
            yield Breach("condition", f'The rewrite lost "even" in {shown(link.own)}.')
    for link in new.own.links:
        if _is_cut_off(link) and not any(map(_is_cut_off, old.own.links)):
            yield Breach("condition", f"The rewrite cuts {shown(link.own)} off from its main clause.")
        if link.relation in ("if", "unless") and len(link.terms) > 2 and _is_lost(link, new):
            yield Breach("condition", f"The rewrite added the condition {shown(link.own)}.")
    yield from _changed_joiners(old)


def _is_cut_off(link: Link) -> bool:
    """As in "While the job runs." A lead-in ends with a colon, and its list is its main clause."""
    opener = link.own[0].word if link.opener else None
    if opener is None or opener.i or opener.head.dep != "ROOT" or not link.own[0].statement.text.endswith("."):
        return False
    return opener.dep == "mark" and not any(token.word.pos in ("VERB", "AUX", "NOUN") for token in link.governed[-3:])


def _is_lost(link: Link, view: View) -> bool:
    """Its words are gone, or they stand as a fact of their own."""
    own, other = map(len, view.cues(_ANY, link.own[0]))
    if any(
        one.own[0].statement.text.endswith(":") or one.own[-1].word.lower in ("necessary", "needed")
        for one in view.other.links
        if one.relation == link.relation and one.opener
    ):
        return False  # The items of the list below can be the conditions, and "if necessary" stands for any.
    if sum(bool(view.partners(term)) for term in link.terms) * 3 <= len(link.terms):
        substitutes = {one for term in link.terms for one in view.twins(term)}
        is_reworded = len(substitutes) * 2 > len(link.terms) or any(
            substitutes & set(one.own)
            or (one.relation == link.relation and not any(map(view.back.partners, one.terms)))
            for one in view.other.links
            if one.opener
        )
        is_gone = any(map(view.is_alone, link.terms)) and not is_reworded
        return is_gone and (other < own or link.relation in ("if", "unless"))
    if not view.is_source or link.relation != "if":
        return False
    if twins := _twins(link, view):
        return all(one.relation == "because" for one in twins)
    facing = view.facing(view.own.clause_of[link.terms[-1]])
    is_stated = all(
        one.is_main and one.is_finite and not one.is_instruction and "must" not in one.lower for one in facing
    )
    supposed, now_supposed = map(len, view.cues(_SUPPOSES, link.own[0]))
    return bool(facing) and is_stated and other < own and now_supposed <= supposed


def _twins(link: Link, view: View) -> list[Link]:
    """The links of the other version that hold most of the same words."""
    matches = [view.twins(term) for term in link.terms]
    homes = {match.statement for group in matches for match in group}
    return [
        other
        for other in view.other.links
        if other.opener
        and other.own[0].statement in homes
        and (other.relation != "before" or link.relation not in _CONDITIONS)
        and sum(any(match in other.own for match in group) for group in matches) * 2
        >= max(min(len(matches), len(other.terms)), 1)
    ]


def _changes(link: Link, old: View) -> Iterator[Breach]:
    if not (twins := _twins(link, old)):
        if link.relation == "if" and _is_now_the_result(link, old):
            yield Breach("condition", f"The rewrite makes {shown(link.own)} the result, but it is the condition.")
        return
    if len(twins) == 1 and _is_turned_round(link, twins[0], old):
        change = f'"{link.opener}" to "{twins[0].opener}"'
        yield Breach("condition", f"The rewrite changed {change} at {shown(link.own[1:])}.")
    links = [one for one in (link, *_twins(twins[0], old.back)) if one.relation in _WITH_A_SCOPE]
    rivals = [one for one in old.other.links if one.relation in _CONDITIONS and one not in twins]
    taken = {token for one in (*old.own.links, *old.other.links) if one.opener for token in one.own}
    taken |= {token for one in rivals for token in one.governed}
    governed = {token.key for twin in twins for token in twin.governed}
    for clause in old.own.clauses:
        is_near = abs(clause.head.statement.index - link.own[0].statement.index) <= _REACH
        others = old.facing(clause) if is_near and clause.is_main and clause.is_finite else []
        if not others or taken & {clause.head, others[0].head}:
            continue
        was = max(_hold(one, clause, is_source=True) for one in links)
        now = max(_hold(one, other, is_source=False) for one in twins for other in others)
        if was * now < 0 and abs(was - now) >= 3 and (was < 0 or clause.predicates[-1].key not in governed):
            verb = "also governs" if was > 0 else "does not govern"
            yield Breach("condition", f"In the source, {shown(link.own)} {verb} {shown(clause.head.in_phrase)}.")


def _is_now_the_result(link: Link, old: View) -> bool:
    own, governed = (
        {match for one in side if one.is_term for match in old.partners(one)} for side in (link.own, link.governed)
    )
    return any(
        one.relation == "if" and own and own <= set(one.governed) and governed & set(one.own) for one in old.other.links
    )


def _is_turned_round(link: Link, twin: Link, old: View) -> bool:
    """Whether "unless" became "if", or the reverse, and no denial or opposite makes up for that."""
    if twin.relation not in _CONDITIONS or (link.relation == "unless") == (twin.relation == "unless"):
        return False
    was, now = (sum(token.word.lower in _TURNS for token in (*one.own, *one.governed)) for one in (link, twin))
    has_same_case = all(old.back.partners(term) for term in twin.terms if term.word.pos in ("ADJ", "NOUN"))
    has_opposites = any(are_opposites(one.forms, other.forms) for one in link.own for other in twin.own)
    results = (match for one in link.governed if one.word.dep == "ROOT" for match in old.twins(one))
    has_only = any("only" in one.own[0].statement.lower for one in (link, twin))
    return (
        was == now
        and has_same_case
        and not has_opposites
        and not has_only
        and any(one in twin.governed for one in results)
    )


def _hold(link: Link, clause: Clause, *, is_source: bool) -> int:
    """How surely a condition governs a main clause: from 2 for yes, through 0 for either way, to -2 for no."""
    home, statement, place = link.own[0].statement, clause.head.statement, clause.head.place
    if statement.index < home.index:
        return 0 if home.marker or _LOOKS_BACK.search(home.lower) else -2
    if statement.index > home.index:
        if statement.marker or home.text.endswith(":") or _CARRIES_ON.search(statement.lower):
            return 0
        if not link.leads or _ALWAYS.search(statement.lower):
            return 0 if re.search(r"\bappl(?:y|ies)\b", home.lower) else -2
        # A reader carries a condition on, up to a new subject.
        subject = clause.subject
        is_new = subject and subject.is_term and all(one.key != subject.key for one in home.terms)
        return -1 if is_new or is_source else 0
    if clause.head not in link.governed:
        return -2 if place < link.own[0].place else 0
    if not link.leads:
        verbs = [
            one
            for one in link.governed
            if one.word.pos == "VERB" and one.word.dep not in ("xcomp", "amod", "acl", "pcomp", "prep")
        ]
        return 2 if verbs[-1:] == [clause.head] else 0
    stands_apart = ", and " in home.lower[link.governed[0].word.end : clause.head.word.start] and not clause.leader
    return 1 if stands_apart else 2


def _changed_joiners(old: View) -> Iterator[Breach]:
    """An "and" does not become an "or". In a list of choices, and after a denial, both can mean the same."""
    for joiner in old.own.tokens:
        if joiner.word.lower not in _JOINERS:
            continue
        terms = [term for term in joiner.statement.terms if old.partners(term)]
        before = [term for term in terms if 0 < joiner.place - term.place < 4][-1:]
        after = [term for term in terms if 0 < term.place - joiner.place < 4][:1]
        if not before or not after:
            continue
        first, second = old.partners(before[0])[0], old.partners(after[0])[0]
        between = [one for one in old.other.tokens[first.place : second.place][:8] if one.word.lower in _JOINERS]
        if len(between) != 1 or between[0].word.lower == joiner.word.lower or first.statement is not second.statement:
            continue
        if not any(_LISTS_CHOICES.search(one.statement.lower, 0, one.word.start) for one in (joiner, between[0])):
            place = shown(before + after)
            yield Breach("condition", f'The rewrite changed "{joiner.text}" to "{between[0].text}" in {place}.')
