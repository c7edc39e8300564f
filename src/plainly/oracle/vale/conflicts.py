"""Finds where a rule of Vale demands what one of ours forbids. A repair there trades one finding for another."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from plainly.oracle.document import Document, is_checked, read_document
from plainly.oracle.finding import Edit, Finding, apply_edits
from plainly.oracle.rule import Raised
from plainly.oracle.source import Span
from plainly.oracle.structure import Shift
from plainly.oracle.vale.problems import raised_by_vale
from plainly.oracle.vale.program import alerts_in
from plainly.settings import Settings, Severity
from plainly.settings.vale import ValeTarget

_Swap = tuple[str, str, tuple[str, ...]]  # Our rule, the old words and the new ones.
_Opponent = tuple[str, Severity]


def theirs_in_conflict(
    raised: Raised, document: Document, settings: Settings, lint: Callable[[str], list[Finding]]
) -> Raised:
    """Marks an alert if each of its suggestions breaks a rule of ours. `lint` reads a sentence with those rules."""
    span, sentence = raised.problem.span, document.sentence_at(raised.problem.span.start)
    if sentence is None or not raised.problem.wanted or not is_checked(sentence.block, settings.check):
        return raised
    start, end = map(sentence.prose.index_at, span)
    before, after = sentence.shown(0, start), sentence.shown(end)

    def broken_by(words: str) -> dict[str, Severity]:
        place, text = Span(len(before), len(before) + len(words)), before + words + after
        # A finding about the whole sentence, such as its length, has other repairs.
        return {one.rule: one.severity for one in lint(text) if one.span.overlaps(place) and one.words != one.context}

    for opponent in broken_by(raised.problem.wanted[0]).items():
        breaks_always = all(opponent[0] in broken_by(words) for words in raised.problem.wanted[1:])
        if breaks_always and opponent[0] not in broken_by(sentence.shown(start, end)):
            return _marked(raised, opponent, _note(raised.rule.id, opponent[0]), settings)
    return raised


def ours_in_conflict(ours: list[Raised], document: Document, settings: Settings, target: ValeTarget) -> list[Raised]:
    """Marks each finding whose fix gets an alert that asks for the old words again."""
    fixes = {index: fix.edits for index, one in enumerate(ours) if (fix := one.problem.fix(unsafe=True))}
    swaps = {index: _swap(ours[index], edits, document) for index, edits in fixes.items()}
    known = _known_swaps(target)
    while untried := {swap: index for index, swap in swaps.items() if swap not in known}:
        tried = list(_apart({index: fixes[index] for index in untried.values()}))
        edits = [edit for index in tried for edit in fixes[index]]
        fixed = read_document(apply_edits(document.source, edits), document.path, document.kind, settings.parts_to_read)
        theirs, shift = list(raised_by_vale(alerts_in(fixed.source, target), fixed, settings)), Shift(edits)
        for index in tried:
            place, (_, old, _) = shift.around(ours[index].problem.span), swaps[index]
            undoing = (one for one in theirs if one.problem.span.overlaps(place) and _asks_for(one, old))
            known[swaps[index]] = next(((one.rule.id, one.severity) for one in undoing), None)
    opponents = {index: opponent for index, swap in swaps.items() if (opponent := known[swap])}
    return [
        _marked(one, opponents[index], _note(opponents[index][0], one.rule.id), settings) if index in opponents else one
        for index, one in enumerate(ours)
    ]


def forget_styles() -> None:
    """For a process that outlives a change of the styles of Vale."""
    alerts_in.cache_clear()
    _known_swaps.cache_clear()


@lru_cache(maxsize=16)
def _known_swaps(target: ValeTarget) -> dict[_Swap, _Opponent | None]:
    """Each version of a page has nearly the same fixes, and one more run of Vale for each doubles the time."""
    return {}


def _swap(raised: Raised, edits: Sequence[Edit], document: Document) -> _Swap:
    return raised.rule.id, _folded(raised.problem.span.of(document.source)), tuple(edit.text.lower() for edit in edits)


def _apart(fixes: dict[int, tuple[Edit, ...]]) -> Iterator[int]:
    reached = -1
    for index, edits in sorted(fixes.items(), key=lambda pair: min(pair[1])):
        if min(edits).span.start > reached:
            reached = max(edits).span.end
            yield index


def _asks_for(raised: Raised, old: str) -> bool:
    return any(old in words or words in old for words in map(_folded, raised.problem.wanted))


def _folded(words: str) -> str:
    """With a space at each end, so that `in` finds only whole words."""
    return " ".join(["", *words.lower().replace("’", "'").split(), ""])


def _marked(raised: Raised, opponent: _Opponent, note: str, settings: Settings) -> Raised:
    """A finding that blocks wins over one that does not."""
    if settings.blocks(raised.severity) and not settings.blocks(opponent[1]):
        return raised
    return raised._replace(problem=raised.problem._replace(safe=(), unsafe=None, hint=None, conflict=note))


def _note(theirs: str, ours: str) -> str:
    return (
        f"The rule {theirs} of Vale asks for what the rule {ours} forbids, so no attempt goes to it. "
        f'Turn one off: set rules.{ours} = "off" for plainly, or {theirs} = NO in .vale.ini.'
    )
