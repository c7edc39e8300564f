"""The write gate: it builds each file as it will be, and judges only what the change adds."""

import os
from dataclasses import replace
from pathlib import Path

from pathspec import GitIgnoreSpec

from plainly.files import read_text
from plainly.gates.case import Case
from plainly.gates.change import Change, Review, removed_findings, review_change
from plainly.gates.events import Changes, Edit, Write
from plainly.gates.replacing import apply_replacements, changed_lines
from plainly.gates.ruling import Subject, rule_on
from plainly.gates.verdict import Verdict
from plainly.oracle.formats import kind_of
from plainly.project.selection import is_excluded, is_generated
from plainly.settings.gates import Action

_DOCUMENT_KINDS = {"markdown", "mdx", "rst"}
_INSTRUCTION_PATTERNS = """claude.md claude.local.md agents.md agents.override.md gemini.md skill.md
    copilot-instructions.md *.instructions.md *.prompt.md *.agent.md .claude/ .codex/ .cursor/ .agents/ .gemini/ .pi/"""
_AGENT_INSTRUCTIONS = GitIgnoreSpec.from_lines(_INSTRUCTION_PATTERNS.split())


def judge(event: Write | Edit | Changes, case: Case) -> Verdict:
    if isinstance(event, Changes):
        return _judge_many(event, case)
    action = _action_for(event.path, case)
    if action == "off":
        return Verdict()
    before = read_text(event.path) if event.path.is_file() else ""
    if is_generated(before):
        return Verdict()
    repair = action == "deny" and case.can_repair
    repaired: Write | Edit
    if isinstance(event, Write):
        review = review_change(_change(event.path, before, event.text, case), repair=repair)
        repaired = replace(event, text=review.text)
    elif outcome := _review_edit(event, before, case, repair):
        review, repaired = outcome
    else:
        return Verdict()  # The old text is not in the file, so the tool reports its own error.
    return rule_on("write", [Subject(review, action)], case, repaired if review.repairs else None)


def _action_for(path: Path, case: Case) -> Action:
    name, kind = _name_in_project(path, case), kind_of(path.name)
    if name is None or kind is None or is_excluded(case.config.root / name, case.config):
        return "off"
    if _AGENT_INSTRUCTIONS.match_file(name.lower()):
        return "off"
    gates = case.config.for_path(case.config.root / name).gates
    for glob, action in reversed(gates.write_paths.items()):
        if GitIgnoreSpec.from_lines([glob]).match_file(name):
            return action
    if gates.write == "auto":
        return "deny" if kind in _DOCUMENT_KINDS else "warn"
    return gates.write


def _name_in_project(path: Path, case: Case) -> str | None:
    # Only the folder is resolved: a link named CLAUDE.md keeps that name.
    real, root = Path(os.path.realpath(path.parent), path.name), case.config.root.resolve()
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else None


def _change(path: Path, before: str, after: str, case: Case) -> Change:
    name = _name_in_project(path, case) or str(path)
    settings = case.config.for_path(case.config.root / name)
    return Change(name, settings, after, before, [changed_lines(before, after)])


def _review_edit(edit: Edit, before: str, case: Case, repair: bool) -> tuple[Review, Edit] | None:
    edited = apply_replacements(before, edit.replacements)
    if edited is None:
        return None
    # One replacement has one new text, and a fix that suits one of its places can damage another.
    fresh = sorted(spans[0] for spans in edited.places if len(spans) == 1)
    review = review_change(replace(_change(edit.path, before, edited.text, case), fresh=fresh), repair=repair)
    replacements = tuple(
        replace(replacement, new=review.repairs.get(spans[0], replacement.new))
        for replacement, spans in zip(edit.replacements, edited.places, strict=True)
    )
    return review, replace(edit, replacements=replacements)


def _judge_many(event: Changes, case: Case) -> Verdict:
    gated = [
        (_change(file.path, file.before, file.after, case), action)
        for file in event.files
        if (action := _action_for(file.path, case)) != "off" and not is_generated(file.before)
    ]
    moved = [finding for change, _ in gated for finding in removed_findings(change)] if len(gated) > 1 else []
    subjects = []
    for change, action in gated:
        moved_here = [finding for finding in moved if finding.path != change.name]
        subjects.append(Subject(review_change(change, repair=False, moved_here=moved_here), action))
    return rule_on("write", subjects, case)
