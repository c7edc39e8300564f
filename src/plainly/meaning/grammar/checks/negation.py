"""What the source denies stays denied, and what it states stays stated."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import DENIALS
from plainly.meaning.grammar.terms import Token, shown
from plainly.meaning.grammar.vocabulary import are_opposites
from plainly.oracle.language.lexicon import words

_IMPLIED = words("""
    avoid refrain drop exclude omit waive prevent fail refuse lack instead except besides different stop forbid prohibit
    deny reject block disallow hardly non unnecessary optional miss missing absent skip ignore free against little few
    rarely inability absence unlikely outside zero yet exception
""")
_HOLDS_A_DENIAL = re.compile(r"(?:out|off) |un(?!der|it|i[foq])\w+(?:ed|ble|t|wn)\b|ke(?:eps?|pt)(?: \w+){1,3} from ")
_SETS_ASIDE = ("unless", "instead of", "rather than")
# These say how much or how far, and they deny nothing.
_NOT_A_DENIAL = re.compile(
    r"(?:no|not|n't) (?:be )?(?:any )?(?:\w+er|more|less) than|(?:not|n't) (?:only|just|merely)|"
    r"no matter|not (?:uncommon|unusual|unlike)|(?:not|n't|never) (?:exceed|forget|hesitate)|(?<=or )not\b"
)
_EXCLUSION = re.compile(r"\b(?:not|no|never|cannot|none|nobody|nothing|unless|without|except|fail\w*)\b|n't")
_LIMIT = re.compile(r"\b(?:only|otherwise|or else|at (?:most|least)|max\w*|minimum|until|or (?:less|more|fewer))\b")
_UNTIL = re.compile(r"\b(?:until|before|prior)\b")
_BORDER = re.compile(r"\b(?:than|unless|until|if|when|before|without|except|other|else|beyond|above|below)\b")


def check(old: View, new: View) -> Iterator[Breach]:
    lost, added = ([cue for cue in view.own.tokens if _denies(cue) and _is_unmatched(cue, view)] for view in (old, new))
    for view, cues, change in ((old, lost, "lost the negation in"), (new, added, "added a negation in")):
        for cue in cues:
            own, other = (
                sum(_is_a_cue(token, side) for statement in statements for token in statement.tokens)
                for side, statements in zip((view, view.back), view.stretch(cue), strict=True)
            )
            # If the stretch has as many denials as before, only a denial that moved is a change.
            if (lost and added) or other < own or _has_left_its_verb(cue, view):
                yield Breach("negation", f"The rewrite {change} {shown(cue.in_phrase)}.")


def _has_left_its_verb(cue: Token, view: View) -> bool:
    """As with "I did not confirm that it works" and "I confirmed that it does not work"."""
    verb = view.own.clause_of[cue].head
    reports = any(one.word.with_dep("ccomp", "xcomp") for one in (verb, *view.partners(verb)))
    return (
        reports
        and cue.word.head is verb.word
        and verb.is_term
        and any(one.key == verb.key for one in view.partners(verb))
    )


def _denies_only_what_follows(cue: Token) -> bool:
    """As in "the text, but not the labels" and "told not to wait"."""
    return cue.in_phrase[0].word.lower in ("but", ",") or cue.statement.lower.startswith("not to ", cue.word.start)


def _denials(token: Token, view: View) -> set[str]:
    """The kinds of word that deny it, in its own clause and in the clause that this one completes."""
    clause = view.own.clause_of[token]
    nearby = {one for one in token.in_phrase if one.place < token.place} | {
        one for one in clause.tokens if one.place < token.place or not _denies_only_what_follows(one)
    }
    if clause.parent and not clause.is_main and clause.head.word.dep in ("pcomp", "ccomp", "acl"):
        nearby |= set(clause.parent.tokens)
    elif clause.leader and not clause.head.word.with_dep("aux", "auxpass") and clause.head.word.tag != "VBZ":
        nearby |= set(clause.leader.tokens)
    cues = (one.word.lower for one in nearby if _is_a_cue(one, view))
    return {cue if cue in ("without", "unless") else "not" if cue in DENIALS else "implied" for cue in cues}


def is_from_the_other_side(token: Token, view: View) -> bool:
    """As with "Do not open it unless it is cold" and "Open it only if it is cold", which agree."""
    limits, exclusions = view.cues(_LIMIT, token), view.cues(_EXCLUSION, token)
    has_a_border = any(view.cues(_BORDER, token))
    return has_a_border and (len(limits[0]) - len(limits[1])) * (len(exclusions[0]) - len(exclusions[1])) < 0


def _is_a_cue(token: Token, view: View) -> bool:
    """A word such as "avoid" counts only if the other version has no such word in its place."""
    if _denies(token) or token.word.lower in DENIALS or token.statement.lower.startswith(_SETS_ASIDE, token.word.start):
        return True
    is_implied = token.word.lemma in _IMPLIED or _HOLDS_A_DENIAL.match(token.statement.lower, token.word.start)
    return bool(is_implied) and not any(one.word.lemma in _IMPLIED or one.key == token.key for one in view.twins(token))


def _denies(token: Token) -> bool:
    word, text = token.word, token.statement.lower
    fails_to = word.lemma == "fail" and text.startswith(" to ", word.end)
    is_denial = word.lower in DENIALS or word.lower == "unless" or fails_to
    return is_denial and not token.is_free and not _NOT_A_DENIAL.match(text, word.start)


def _words_of(phrase: Iterable[Token]) -> list[str]:
    """Without the mark or the "and" that opens it, which a split of the sentence takes away."""
    return [token.word.lower for token in phrase if token.word.pos not in ("PUNCT", "CCONJ")]


def _is_unmatched(cue: Token, view: View) -> bool:
    following = [token for token in cue.in_phrase if token.place > cue.place and token.is_term]
    if not following:  # As in "The job is not done", where only light words come after it.
        rest = _words_of(token for token in cue.in_phrase if token is not cue)
        own, other = (
            sum(_words_of(phrase) == rest for _, phrase in groupby(side.tokens, lambda one: one.phrase))
            for side in (view.own, view.other)
        )
        return other > own
    if cue.word.lower == "unless":
        following.sort(key=lambda token: token.word.pos not in ("VERB", "ADJ"))
    target = next(filter(view.partners, following), None)
    # "It does not ship until Monday" is "It ships on Monday".
    waits = " until " in cue.statement.lower[cue.word.end :] and not view.cues(_UNTIL, cue)[1]
    if target is None or waits or is_from_the_other_side(cue, view):
        return False
    matches, own = view.counterparts(target), len(_denials(target, view) - {"implied"}) or 1
    # Two denials can cancel each other.
    if any((other := len(_denials(match, view.back))) >= own or own - other == 2 for match in matches):
        return False
    # A new word can hold the denial: "does not remove" becomes "keeps".
    nearby = (one for match in matches for one in view.other.clause_of[match].tokens if one.kind == "word")
    stand_ins = [one for one in nearby if not view.back.partners(one) and one.word.lemma not in ("be", "do", "have")]
    if any(are_opposites(one.forms, token.forms) for one in stand_ins for token in following):
        return False
    is_same_verb = target is following[0] and {target.word.pos, matches[0].word.pos} <= {"VERB", "ADJ"}
    is_a_contrast = cue in cue.in_phrase[:2] and _denies_only_what_follows(cue) and target.word.pos != "VERB"
    return is_same_verb or is_a_contrast or not any(one.word.pos in ("VERB", "ADJ", "ADV") for one in stand_ins)
