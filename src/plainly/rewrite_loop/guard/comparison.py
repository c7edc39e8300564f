"""Runs each check on two versions of one passage."""

from plainly.rewrite_loop.guard.alignment import View
from plainly.rewrite_loop.guard.breach import Comparison
from plainly.rewrite_loop.guard.checks import (
    actors,
    bounds,
    chatter,
    conditions,
    facts,
    joiners,
    limits,
    literals,
    names,
    negation,
    numbers,
    obligation,
    opposites,
    order,
    roles,
)
from plainly.rewrite_loop.guard.passage import read_passage
from plainly.rewrite_loop.guard.reading import read_meaning

_ON_THE_TEXT = (chatter, literals, numbers)
_ON_THE_PARSE = (
    names,
    negation,
    obligation,
    conditions,
    joiners,
    bounds,
    limits,
    opposites,
    roles,
    actors,
    order,
    facts,
)


def compare(source: str, rewrite: str) -> Comparison:
    """The changes of meaning between two passages of Markdown-like text."""
    if source.split() == rewrite.split():
        return Comparison()
    passages = read_passage(source, rewrite), read_passage(rewrite, source)
    old, new = map(read_meaning, passages)
    view = View(old, new, is_source=True)
    breaches = [breach for module in _ON_THE_TEXT for breach in module.check(*passages)]
    breaches += [breach for module in _ON_THE_PARSE for breach in module.check(view, view.back)]
    return Comparison(list(dict.fromkeys(breaches)), list(dict.fromkeys(obligation.changes_to_review(view))))
