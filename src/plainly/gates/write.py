"""The write gate: it builds each file as it will be, and judges only what the change adds."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.gates.case import Case
from plainly.gates.change import Change, Review, removed_fingerprints, review_change
from plainly.gates.events import Edit, Patch, Write
from plainly.gates.patch import changes_of
from plainly.gates.replacing import apply_replacements, changed_lines
from plainly.gates.ruling import Subject, rule_on
from plainly.gates.verdict import Verdict
from plainly.globs import compile_globs
from plainly.oracle.formats import kind_of
from plainly.oracle.source import Span
from plainly.project.generated import is_generated
from plainly.project.selection import is_excluded, standing_of
from plainly.settings.gates import Action

_MOST_REMEMBERED = 1000
_DOCUMENT_KINDS = {"markdown", "mdx", "rst"}
_INSTRUCTION_PATTERNS = """claude.md claude.local.md agents.md agents.override.md gemini.md skill.md
    copilot-instructions.md *.instructions.md *.prompt.md *.agent.md .claude/ .codex/ .cursor/ .agents/ .gemini/ .pi/"""
_AGENT_INSTRUCTIONS = compile_globs(_INSTRUCTION_PATTERNS.split())


def judge(event: Write | Edit | Patch, case: Case) -> Verdict:
    if isinstance(event, Patch):
        return _judge_patch(event, case)
    action = _action_for(event.path, case)
    if action == "off":
        return Verdict()
    before = read_text(event.path) if event.path.is_file() else ""
    if _is_generated(event.path, before, case):
        return Verdict()
    if isinstance(event, Write):
        change, places = _change(event.path, before, event.text, case), []
    elif edited := apply_replacements(before, event.replacements):
        # One replacement has one new text, and a fix that suits one of its places can damage another.
        fresh = sorted(spans[0] for spans in edited.places if len(spans) == 1)
        change, places = replace(_change(event.path, before, edited.text, case), fresh=fresh), edited.places
    else:
        return Verdict()  # The old text is not in the file, so the tool reports its own error.
    review = review_change(change, repair=action == "deny" and case.can_repair)
    verdict = rule_on("write", [Subject(review, action)], case, _repaired(event, review, places))
    if not verdict.denial:
        _remember(removed_fingerprints(change), case)
    return verdict


def _judge_patch(event: Patch, case: Case) -> Verdict:
    action_for = cache(lambda path: _action_for(path, case))  # It can run git.
    gated = [
        (_change(file.path, file.before, file.after, case), action)
        for file in changes_of(event, lambda path: action_for(path) != "off")
        if (action := action_for(file.path)) != "off" and not _is_generated(file.path, file.before, case)
    ]
    removed = [fingerprint for change, _ in gated for fingerprint in removed_fingerprints(change)]
    moved = {*removed, *case.session.removed}
    subjects = [Subject(review_change(replace(change, moved=moved), repair=False), action) for change, action in gated]
    verdict = rule_on("write", subjects, case)
    if not verdict.denial:
        _remember(removed, case)
    return verdict


def _remember(removed: list[str], case: Case) -> None:
    """An agent often moves a section in two calls: one cuts it, and the next one pastes it."""
    case.session.removed = [*case.session.removed, *removed][-_MOST_REMEMBERED:]


def _action_for(path: Path, case: Case) -> Action:
    name, kind = _name_in_project(path, case), kind_of(path.name)
    if name is None or kind is None or is_excluded(case.config.root / name, case.config):
        return "off"
    if _AGENT_INSTRUCTIONS.match_file(name.lower()):
        return "off"
    gates = case.config.for_path(case.config.root / name).gates
    for glob, action in reversed(gates.write_paths.items()):
        if _matches(glob, name):
            return action
    if gates.write == "auto":
        return "deny" if kind in _DOCUMENT_KINDS else "warn"
    return gates.write


def _is_generated(path: Path, text: str, case: Case) -> bool:
    return is_generated(text, path.name) and not standing_of(path, case.config).is_vouched_for


def _matches(glob: str, name: str) -> bool:
    try:
        return compile_globs([glob]).match_file(name)
    except ValueError as error:
        raise PlainlyError(f"The setting `gates.write-paths` has a wrong pattern: {error}") from error


def _name_in_project(path: Path, case: Case) -> str | None:
    # Only the folder is resolved: a link named CLAUDE.md keeps that name.
    real, root = Path(os.path.realpath(path.parent), path.name), case.config.root.resolve()
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else None


def _change(path: Path, before: str, after: str, case: Case) -> Change:
    name = _name_in_project(path, case) or str(path)
    settings = case.config.for_path(case.config.root / name)
    return Change(name, settings, after, before, [changed_lines(before, after)], moved=set(case.session.removed))


def _repaired(event: Write | Edit, review: Review, places: list[list[Span]]) -> Write | Edit | None:
    if not review.repairs:
        return None
    if isinstance(event, Write):
        return replace(event, text=review.text)
    replacements = tuple(
        replace(replacement, new=review.repairs.get(spans[0], replacement.new))
        for replacement, spans in zip(event.replacements, places, strict=True)
    )
    return replace(event, replacements=replacements)
