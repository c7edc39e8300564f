"""An "and" does not become an "or", and a choice between two things does not turn round."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.checks.negation import is_denied
from plainly.meaning.grammar.reading import Token, shown

_JOINERS = ("and", "or")
# A negation swaps the two words, but it does not reach into a clause such as "until A and B".
_DENIES = re.compile(
    r"(?:\b(?:not|no|never|without|cannot)|n't)\b(?!.{0,200}\b(?:if|unless|until|when|after|before)\b)"
)
# In a list of choices or examples, both words mean the same.
_LISTS_CHOICES = re.compile(
    r"\b(?:support\w*|accept\w*|available|such as|like|includ\w+|example|e\.g|options?|choices?|"
    r"(?:and|or) (?:if|when))\b"
)
_REJECTS = re.compile(r"\b(?:rather than|instead of|as opposed to|in place of)\b")
_SIDE = 3  # How many terms on each side of a joiner can stand for that side.
_FARTHEST = 9  # In tokens.


def check(old: View, new: View) -> Iterator[Breach]:
    for token in old.own.tokens:
        if token.word.lower in _JOINERS and not _is_denied(token):
            yield from _changed_joiner(token, old)
    for view in (old, new):
        yield from _turned_choices(view)


def _is_denied(joiner: Token) -> bool:
    return bool(_DENIES.search(joiner.statement.lower[: joiner.word.start]))


def _changed_joiner(joiner: Token, old: View) -> Iterator[Breach]:
    terms = joiner.statement.terms
    before = [term for term in terms if term.place < joiner.place][-_SIDE:]
    after = [term for term in terms if term.place > joiner.place][:_SIDE]
    lefts, rights = ([match for term in side for match in old.partners(term)[:1]] for side in (before, after))
    if not lefts or not rights:
        return
    first, second = max(lefts, key=lambda one: one.place), min(rights, key=lambda one: one.place)
    if first.statement is not second.statement or not 0 < second.place - first.place < _FARTHEST:
        return
    between = [one for one in first.statement.tokens[first.word.i : second.word.i] if one.word.lower in _JOINERS]
    if not between or any(one.word.lower == joiner.word.lower or _is_denied(one) for one in between):
        return
    with_and = joiner if joiner.word.lower == "and" else between[0]
    if not _LISTS_CHOICES.search(with_and.statement.lower):
        place = shown([before[-1], after[0]])
        yield Breach("condition", f'The rewrite changed "{joiner.word.lower}" to "{between[0].word.lower}" in {place}.')


def _turned_choices(view: View) -> Iterator[Breach]:
    for statement in view.own.statements:
        for cue in _REJECTS.finditer(statement.lower):
            chosen = [term for term in statement.terms if term.word.start < cue.start()][-1:]
            rejected = [term for term in statement.terms if term.word.start > cue.end()][:1]
            if not chosen or not rejected or is_denied(chosen[0]):
                continue
            losers, winners = view.counterparts(chosen[0]), view.counterparts(rejected[0])
            if losers and winners and all(map(is_denied, losers)) and not any(map(is_denied, winners)):
                one, other = (chosen[0], rejected[0]) if view.is_source else (winners[0], losers[0])
                yield Breach("role", f"In the rewrite, {quoted(one.text)} and {quoted(other.text)} trade places.")
