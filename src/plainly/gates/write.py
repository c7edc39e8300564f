"""The write gate for the file tools: it builds each file as it will be, and judges only what the change adds."""

from dataclasses import replace
from functools import cache

from plainly.errors import BrokenDataError
from plainly.gates.assessment import Assessment, removed_fingerprints
from plainly.gates.events import CellEdit, FileEdit, Patch, Write
from plainly.gates.patch import changes_of
from plainly.gates.repaired_text import fitted
from plainly.gates.replacing import apply_replacements
from plainly.gates.ruling import rule_on
from plainly.gates.situation import Situation
from plainly.gates.subjects import weigh
from plainly.gates.targets import Target, file_target
from plainly.gates.verdict import Verdict
from plainly.oracle.source import Span
from plainly.oracle.strings.notebook import Cell, cells_of


def judge(event: Write | FileEdit | CellEdit, situation: Situation) -> Verdict:
    target = file_target(event.path, situation, event.text if isinstance(event, Write) else "")
    if target is None or target.is_generated(saved := target.saved_text()):
        return Verdict()
    if isinstance(event, FileEdit):
        return _judge_edit(event, target, saved, situation)
    if isinstance(event, Write):
        change = target.change(saved, event.text)
    else:
        cell_type, old_text = _edited_cell(event, saved)
        target = replace(target, kind="notebook-cell")
        if cell_type != "markdown":  # Python, R and Julia all write a comment with "#".
            target = replace(target, kind="hash-source", action="warn")
        change = target.change(old_text, event.text)
    subject = weigh(event, target, change, situation, repair=True)
    repaired = replace(event, text=subject.assessment.text) if subject.assessment.repairs else None
    return rule_on([subject], situation, repaired)


def judge_patch(event: Patch, situation: Situation) -> Verdict:
    target_of = cache(lambda path: file_target(path, situation))  # It can run git.
    gated = [
        (target, target.change(file.before, file.after))
        for file in changes_of(event, lambda path: target_of(path) is not None)
        if (target := target_of(file.path)) and not target.is_generated(file.before)
    ]
    moved = {fingerprint for _, change in gated for fingerprint in removed_fingerprints(change)}
    return rule_on([weigh(event, *pair, situation, repair=False, moved=moved) for pair in gated], situation)


def fit_edit(edit: FileEdit, situation: Situation) -> Verdict:
    target = file_target(edit.path, situation)
    fitting = fitted(edit, target.key, target.saved_text(), situation.session) if target else edit
    return Verdict(repaired=None if fitting == edit else fitting)


def _edited_cell(edit: CellEdit, notebook: str) -> tuple[str, str]:
    """The type of the new cell, and the text that it replaces."""
    try:
        cells = cells_of(notebook, edit.path.name)
    except BrokenDataError:  # The tool reports that itself.
        cells = []
    # A host numbers the cells of a notebook that has no ids.
    old = next((one for at, one in enumerate(cells) if edit.replaces == (one.id or f"cell-{at}")), Cell("code"))
    return edit.cell_type or old.cell_type, "".join(old.source)


def _judge_edit(event: FileEdit, target: Target, saved: str, situation: Situation) -> Verdict:
    edit = fitted(event, target.key, saved, situation.session) if situation.caller.can_repair else event
    if (edited := apply_replacements(saved, edit.replacements)) is None:
        return Verdict()  # The old text is not in the file, so the tool reports its own error.
    # One replacement has one new text, and a fix that suits one of its places can damage another.
    fresh = sorted(spans[0] for spans in edited.places if len(spans) == 1)
    subject = weigh(event, target, target.change(saved, edited.text, fresh), situation, repair=True)
    edit = _with_repairs(edit, edited.places, subject.assessment)
    return rule_on([subject], situation, None if edit == event else edit)


def _with_repairs(edit: FileEdit, places: list[list[Span]], assessment: Assessment) -> FileEdit:
    replacements = tuple(
        replace(replacement, new=assessment.repairs.get(spans[0], replacement.new))
        for replacement, spans in zip(edit.replacements, places, strict=True)
    )
    return replace(edit, replacements=replacements)
