"""The guard on each file that differs from its earlier version in git."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from plainly.errors import PlainlyError
from plainly.meaning import Breach
from plainly.meaning.breach import quoted
from plainly.meaning.documents.comparison import Difference
from plainly.meaning.documents.open_changes import is_replaced, open_changes
from plainly.meaning.judges.protocol import Judge, Opinions
from plainly.project.collection import Collected, Skipped
from plainly.project.line_map import LineMap
from plainly.project.source import Source
from plainly.rewrite_loop.run.guarding import (
    JudgedDifference,
    breaches_json,
    differences_between,
    judge_differences,
    judges_json,
    notes_json,
    place_json,
)
from plainly.rewrite_loop.run.judge_choice import JudgeLabel
from plainly.rewrite_loop.run.result_json import left_out_json

Policy = Literal["report", "protect", "strict"]
_IN_PLAIN_SIGHT = ("structure", "worse")  # A reader of the diff sees these, and they change no statement.


class GuardedPassage(NamedTuple):
    path: str
    line: int  # Its first changed line in the new text, or the line that now stands in its place.
    difference: Difference
    breaches: list[Breach]  # They fail the run.
    allowed: list[Breach]  # The policy lets them pass.
    no_review: str


@dataclass
class GuardedChanges:
    files: int
    opinions: Opinions
    passages: list[GuardedPassage] = field(default_factory=list)
    new_passages: int = 0  # These two are no rewrites, so only the policy `strict` checks them.
    code_changes: int = 0


def guard_changes(
    collected: Collected, policy: Policy, judge: Judge | None, on_file: Callable[[], None] = lambda: None
) -> GuardedChanges:
    """A source that fails adds to the errors of `collected`, and does not stop the others."""
    compared: list[tuple[Source, list[Difference]]] = []
    for source in collected.sources:
        try:
            if source.earlier:
                differences = differences_between(
                    source.earlier[0], source.text, source.name, source.kind, source.settings
                )
                compared.append((source, differences))
            else:
                collected.skipped.append(Skipped(source.name, "no earlier version"))
        except PlainlyError as error:
            collected.errors.append(str(error))
        on_file()
    judged = judge_differences([one for _, differences in compared for one in differences], judge)
    result, waiting = GuardedChanges(len(compared), judged.opinions), iter(judged.differences)
    for source, differences in compared:
        lines = LineMap(source.earlier[0], source.text)
        for one in islice(waiting, len(differences)):
            if policy != "strict" and not one.difference.is_prose:
                result.code_changes += 1
            elif policy != "strict" and one.difference.old_line is None:
                result.new_passages += 1
            else:
                line, verdict = _line_of(one.difference, lines), _verdict(one, policy, source)
                result.passages.append(GuardedPassage(source.name, line, one.difference, *verdict, one.no_review))
    return result


def _line_of(difference: Difference, lines: LineMap) -> int:
    """A review shows only the lines near a change, and a paragraph can start far above that."""
    if difference.new_line is None:
        return lines.new_line(difference.old_line or 1)
    last = difference.new_last_line or difference.new_line
    return min(lines.changed.intersection(range(difference.new_line, last + 1)), default=difference.new_line)


def _verdict(judged: JudgedDifference, policy: Policy, source: Source) -> tuple[list[Breach], list[Breach]]:
    """The breaches that fail, and those that pass."""
    breaches, versions = judged.breaches, judged.difference.versions
    if policy == "strict" or not breaches:
        return breaches, []
    if versions is None:
        return [], breaches  # The whole passage went.
    old, new = versions
    if is_replaced(old, new):
        return [], [Breach("lost", f"Other text takes the place of the passage {quoted(old.text)}.")]
    if policy == "report":
        return [], breaches
    in_the_open = open_changes(breaches, old, new, source.settings)
    allowed = [breach for breach in breaches if breach in in_the_open or breach.kind in _IN_PLAIN_SIGHT]
    return [breach for breach in breaches if breach not in allowed], allowed


def changes_json(changes: GuardedChanges, collected: Collected, labels: Sequence[JudgeLabel]) -> dict[str, object]:
    """The keys are public. They are those of two versions, with a path for each entry."""
    found = [({"path": one.path, **place_json(one.difference)}, one) for one in changes.passages]
    breaches = [entry for at, one in found for entry in breaches_json(at, one.breaches)]
    return {
        "breaches": breaches,
        "allowed": [entry for at, one in found for entry in breaches_json(at, one.allowed)],
        "to_review": [entry for at, one in found for entry in notes_json(at, one.difference)],
        "summary": {
            "files": changes.files,
            "changed": len(found),
            "breaches": len(breaches),
            "new_passages": changes.new_passages,
            "code_changes": changes.code_changes,
        },
        **left_out_json(collected),
        **judges_json(labels, changes.opinions, [(at, one.no_review) for at, one in found]),
    }
