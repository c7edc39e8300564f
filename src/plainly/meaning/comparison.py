"""Runs each check on two versions of one passage."""

import re

from plainly.meaning.breach import Comparison
from plainly.meaning.exact import chatter, layout_marks, literals, numbers
from plainly.meaning.exact.wording import read_wording
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.checks import (
    bounds,
    conditions,
    degrees,
    facts,
    force,
    names,
    negation,
    opposites,
    order,
    pronouns,
    roles,
    tense,
)
from plainly.meaning.grammar.reading import read_clauses
from plainly.meaning.licences import licence_of
from plainly.meaning.version import Version
from plainly.oracle.document import read_document
from plainly.oracle.engine import judge
from plainly.oracle.source import Span
from plainly.settings import Settings

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)  # Outside a page, it does not make a block of code.
_GRAMMAR = (negation, force, tense, conditions, bounds, degrees, opposites, roles, pronouns, order, facts)


def compare(old: Version, new: Version, settings: Settings) -> Comparison:
    """The changes of meaning between two versions of one passage."""
    if old.text == new.text:
        return Comparison(exact=list(layout_marks.check(old, new)))
    licence = licence_of(old, new, settings)
    before, after = read_wording(old, unwanted=licence.unwanted), read_wording(new, wanted=licence.wanted)
    exact = [*chatter.check(before, after), *literals.check(before, after, old.page), *numbers.check(before, after)]
    exact = list(dict.fromkeys([*exact, *layout_marks.check(old, new)]))
    if (before.text, before.atoms) == (after.text, after.atoms):
        return Comparison(exact=exact)
    view = View(read_clauses(before), read_clauses(after), is_source=True)
    grammar = [*names.check(view, view.back, old.page)]
    grammar += [breach for module in _GRAMMAR for breach in module.check(view, view.back)]
    said = {breach.message for breach in exact}
    return Comparison(
        exact=exact,
        grammar=[breach for breach in dict.fromkeys(grammar) if breach.message not in said],
        to_review=list(dict.fromkeys(force.changes_to_review(view))),
    )


def compare_texts(source: str, rewrite: str, settings: Settings | None = None) -> Comparison:
    """For two passages that stand in no page. They are read as Markdown."""
    settings = settings or Settings()
    old, new = (
        read_document(_INDENT.sub("", text), "text.md", None, settings.parts_to_read) for text in (source, rewrite)
    )
    return compare(
        Version(old, [Span(0, len(old.source))], judge(old, settings).findings),
        Version(new, [Span(0, len(new.source))]),
        settings,
    )
