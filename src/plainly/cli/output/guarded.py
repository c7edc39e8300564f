"""What `plainly guard --diff` shows."""

from collections.abc import Iterator, Sequence

from plainly.cli.output.judging import spending
from plainly.cli.output.messages import counted
from plainly.cli.output.text import one_line
from plainly.oracle.finding import Finding
from plainly.oracle.source import Span
from plainly.rewrite_loop.run.guarding_changes import GuardedChanges, GuardedPassage
from plainly.settings import Severity

_MOST_MESSAGES = 6


def breach_count(count: int) -> str:
    return "1 breach" if count == 1 else f"{count} breaches"


def passage_lines(passage: GuardedPassage) -> Iterator[str]:
    lines = [f"{breach.kind}: {breach}" for breach in passage.breaches]
    lines += [f"allowed: {breach.kind}: {breach}" for breach in passage.allowed]
    lines += [f"to review: {note}" for note in passage.difference.comparison.to_review]
    return (one_line(f"{passage.path}:{passage.line}: {line}") for line in lines)


def as_findings(passages: Sequence[GuardedPassage]) -> Iterator[Finding]:
    """One edit can give many breaches, as when a section goes. So a line gets one error and one warning at most."""
    by_line: dict[tuple[str, int], list[GuardedPassage]] = {}
    for passage in passages:
        by_line.setdefault((passage.path, passage.line), []).append(passage)
    for group in by_line.values():
        if breaches := [breach for passage in group for breach in passage.breaches]:
            yield _finding(group[0], "error", breaches[0].kind, list(map(str, breaches)))
        notes = [note for passage in group for note in passage.difference.comparison.to_review]
        notes += [breach.message for passage in group for breach in passage.allowed]
        if notes:
            yield _finding(group[0], "warning", "to-review", notes)


def _finding(passage: GuardedPassage, severity: Severity, rule: str, messages: list[str]) -> Finding:
    more = len(messages) - _MOST_MESSAGES
    message = " ".join(messages[:_MOST_MESSAGES]) + (f" `plainly guard --diff` lists {more} more." if more > 0 else "")
    line = passage.line
    return Finding(rule, severity, message, passage.path, line, 1, line, 1, Span(0, 0), words="", context=message)


def changes_summary(changes: GuardedChanges) -> Iterator[str]:
    breaches = breach_count(sum(len(passage.breaches) for passage in changes.passages))
    scope = f"{counted(len(changes.passages), 'changed passage')} of {counted(changes.files, 'file')}"
    yield f"{breaches} in {scope}. {spending(changes.opinions.usage)}".rstrip()
    if allowed := sum(len(passage.allowed) for passage in changes.passages):
        yield f"The policy allows {allowed:,} more. To fail on those too, add --policy strict."
    counts = {"new passage": changes.new_passages, "code change": changes.code_changes}
    if others := [counted(count, noun) for noun, count in counts.items() if count]:
        yield f"Left out {' and '.join(others)}."
