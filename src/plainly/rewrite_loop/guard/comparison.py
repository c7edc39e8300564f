"""Runs each check on two versions of one passage."""

from plainly.rewrite_loop.guard.breach import Comparison
from plainly.rewrite_loop.guard.checks import literals, numbers
from plainly.rewrite_loop.guard.passage import read_passage


def compare(source: str, rewrite: str) -> Comparison:
    """The changes of meaning between two passages of Markdown-like text."""
    if source == rewrite:
        return Comparison()
    old, new = read_passage(source), read_passage(rewrite)
    return Comparison(list(dict.fromkeys([*literals.check(old, new), *numbers.check(old, new)])))
