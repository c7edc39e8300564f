"""Runs each check on two versions of one passage."""

from plainly.meaning.breach import Comparison
from plainly.meaning.exact import chatter, literals, numbers
from plainly.meaning.exact.passage import read_passage
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.checks import (
    actors,
    bounds,
    conditions,
    facts,
    joiners,
    limits,
    names,
    negation,
    obligation,
    opposites,
    order,
    roles,
)
from plainly.meaning.grammar.reading import read_meaning
from plainly.meaning.version import Version
from plainly.settings import Settings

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


def compare(old: Version, new: Version, settings: Settings) -> Comparison:
    """The changes of meaning between two versions of one passage."""
    return compare_texts(old.text, new.text)


def compare_texts(source: str, rewrite: str) -> Comparison:
    """The changes of meaning between two passages of Markdown-like text."""
    if source.split() == rewrite.split():
        return Comparison()
    passages = read_passage(source, rewrite), read_passage(rewrite, source)
    old, new = map(read_meaning, passages)
    view = View(old, new, is_source=True)
    exact = [breach for module in _ON_THE_TEXT for breach in module.check(*passages)]
    grammar = [breach for module in _ON_THE_PARSE for breach in module.check(view, view.back)]
    notes = obligation.changes_to_review(view)
    return Comparison(
        exact=list(dict.fromkeys(exact)), grammar=list(dict.fromkeys(grammar)), to_review=list(dict.fromkeys(notes))
    )
