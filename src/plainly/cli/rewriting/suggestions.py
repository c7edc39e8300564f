"""The result of `fix` or `rewrite` as the suggested changes of a review."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from plainly.cli.output.checkout import Checkout
from plainly.cli.output.messages import counted, tell
from plainly.cli.output.rdjson import Diagnostic, diagnostic, print_diagnostics
from plainly.markdown_text import as_block, as_code, as_text
from plainly.oracle.changes import added_findings
from plainly.oracle.document import read_document
from plainly.oracle.finding import Finding
from plainly.oracle.source import Span
from plainly.project.line_map import LineMap
from plainly.project.source import Source
from plainly.rewrite_loop.referee.state import Passage, State, findings_in
from plainly.rewrite_loop.run.block_changes import changes_of, changes_of_fixes
from plainly.rewrite_loop.run.files import Run
from plainly.rewrite_loop.run.fixing import FixedFile
from plainly.rewrite_loop.run.line_changes import LineChange, line_changes

_MOST_ITEMS = 8
_MOST_CHARACTERS = 50_000  # GitHub refuses a whole review if one comment has more than 65,536.
# reviewdog sizes its fence only by the backticks at the very start of a line. Markdown changes CR and NUL.
_BREAKS_A_SUGGESTION = re.compile(r"^ {1,3}```+[ \t\r]*$|\r(?!\n)|\x00", re.MULTILINE)


class _Proposal(NamedTuple):
    change: LineChange
    noun: str
    repaired: list[Finding]
    to_check: list[str]  # As Markdown.
    left: list[str]  # As Markdown.


def print_fixes(files: Sequence[FixedFile], *, unsafe: bool) -> None:
    _print((file.source, _of_fixes(file, unsafe)) for file in files if file.fixes)


def print_rewrites(run: Run) -> None:
    _print((job.source, _of_rewrite(job.state)) for job in run.jobs)


def _print(files: Iterable[tuple[Source, Iterable[_Proposal]]]) -> None:
    checkout, diagnostics = Checkout(), []
    for source, proposals in files:
        shown = LineMap(source.earlier[0], source.text).shown if source.earlier else None
        diagnostics += [_diagnostic(source.name, proposal, shown, checkout) for proposal in proposals]
    print_diagnostics(diagnostics)
    if comments := sum("suggestions" not in one for one in diagnostics):
        tell(f"A review cannot apply {counted(comments, 'change')}. The comment on each one says why.")


def _of_fixes(file: FixedFile, unsafe: bool) -> Iterator[_Proposal]:
    source, before = file.source, file.source.findings()
    versions = (
        read_document(text, source.name, source.kind, source.settings.parts_to_read)
        for text in (source.text, file.proposed)
    )
    to_check = ["The unsafe fixes were on. They can change the meaning, and no guard checks them."] if unsafe else []
    for change in line_changes(source.text, changes_of_fixes(*versions)):
        yield _Proposal(change, "fix", _repaired(change, before, file.findings), to_check, [])


def _of_rewrite(state: State) -> Iterator[_Proposal]:
    for change in line_changes(state.original, changes_of(state)):
        passages = [passage for block in change.blocks for passage in block.passages]
        rewritten = [passage for passage in passages if passage.source != passage.span.of(state.base)]
        to_check = [f"A change of strength: {as_text(note)}" for block in change.blocks for note in block.to_review]
        # The cause is for the log, where the host hides secrets. It can quote the answer of a server.
        if any(passage.source != state.trusted(passage).source for passage in rewritten):
            to_check.append("This rewrite had no review, so only the meaning guard checked it.")
        repaired = _repaired(change, state.findings_before, state.findings)
        left = [item for passage in passages for item in _left_in(passage)]
        yield _Proposal(change, "rewrite" if rewritten else "fix", repaired, to_check, left)


def _repaired(change: LineChange, before: Sequence[Finding], after: Sequence[Finding]) -> list[Finding]:
    """A finding in a reworded sentence can look new, so only a rule with fewer findings counts."""
    head, tail = change.blocks[0], change.blocks[-1]
    old = findings_in(before, Span(head.edit.span.start, tail.edit.span.end))
    new = findings_in(after, Span(head.new_span.start, tail.new_span.end))
    fewer = Counter(finding.rule for finding in old) - Counter(finding.rule for finding in new)
    gone = added_findings(new, old)
    return [one for rule, count in fewer.items() for one in [each for each in gone if each.rule == rule][:count]]


def _left_in(passage: Passage) -> Iterator[str]:
    yield from (f"{as_code(one.rule)}, which the writer left: {as_text(why)}" for one, why in passage.left)
    yield from (as_code(finding.rule) for finding in passage.open_findings)


def _item(finding: Finding) -> str:
    return f"{as_code(finding.rule)}: {as_text(finding.message)}"


def _diagnostic(name: str, proposal: _Proposal, shown: set[int] | None, checkout: Checkout) -> Diagnostic:
    """A part of a change can lose words. So a change that a review cannot apply whole is only a comment."""
    first, last, text, _ = proposal.change
    place, severity = checkout.in_review(name, first, last), "WARNING" if proposal.to_check else "INFO"
    lines = range(first, last + 1)
    if shown is not None and not shown.issuperset(lines):
        obstacle = "it reaches lines outside the diff"
    elif not place.is_exact:
        obstacle = "the base branch changed these lines too"
    elif len(text) > _MOST_CHARACTERS or _BREAKS_A_SUGGESTION.search(text):
        obstacle = "a suggestion cannot hold its text"
    else:
        return diagnostic(place, severity, _comment(proposal), text)
    message = f"{_comment(proposal)}\n\nYou cannot accept this {proposal.noun} here, because {obstacle}."
    if len(text) <= _MOST_CHARACTERS:
        where = f"lines {place.first} to {place.last}" if place.first < place.last else f"line {place.first}"
        message += f" The new text of {where} is:\n\n{as_block(text)}\n"
    anchor = next((line for line in lines if shown is None or line in shown), first)
    return diagnostic(checkout.in_review(name, anchor, anchor), severity, message)


def _comment(proposal: _Proposal) -> str:
    opening = f"This {proposal.noun} repairs:" if proposal.repaired else f"This {proposal.noun} repairs no finding."
    parts = [opening, _listed(map(_item, proposal.repaired))]
    if proposal.to_check:  # A person must see each of these.
        parts += ["**Check before you accept:**", _listed(proposal.to_check, most=None)]
    if proposal.left:
        parts += ["These findings stay:", _listed(proposal.left)]
    return "\n\n".join(filter(None, parts))


def _listed(items: Iterable[str], most: int | None = _MOST_ITEMS) -> str:
    distinct = list(dict.fromkeys(items))
    shown = distinct[:most]
    more = [f"And {len(distinct) - len(shown)} more."] if shown != distinct else []
    return "\n".join(f"- {item}" for item in shown + more)
