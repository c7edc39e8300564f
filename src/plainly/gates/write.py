"""The write gate: it builds each file as it will be, and judges only what the change adds."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.gates.assessment import Assessment, TextChange, assess_change, removed_fingerprints
from plainly.gates.denials import Subject, rule_on
from plainly.gates.events import FileEdit, Patch, Write
from plainly.gates.patch import changes_of
from plainly.gates.replacing import apply_replacements, changed_lines
from plainly.gates.situation import Situation
from plainly.gates.verdict import Verdict
from plainly.globs import compile_globs
from plainly.oracle.formats import format_of
from plainly.oracle.source import Span
from plainly.project.generated import is_generated
from plainly.project.selection import is_excluded, standing_of
from plainly.settings.gates import Action

_MOST_REMEMBERED = 1000
_INSTRUCTION_PATTERNS = """claude.md claude.local.md agents.md agents.override.md gemini.md skill.md
    copilot-instructions.md *.instructions.md *.prompt.md *.agent.md .claude/ .codex/ .cursor/ .agents/ .gemini/ .pi/"""
_AGENT_INSTRUCTIONS = compile_globs(_INSTRUCTION_PATTERNS.split())


def judge(event: Write | FileEdit | Patch, situation: Situation) -> Verdict:
    if isinstance(event, Patch):
        return _judge_patch(event, situation)
    action = _action_for(event.path, situation)
    if action == "off":
        return Verdict()
    before = read_text(event.path) if event.path.is_file() else ""
    if _is_generated(event.path, before, situation):
        return Verdict()
    if isinstance(event, Write):
        change, places = _change(event.path, before, event.text, situation), []
    elif edited := apply_replacements(before, event.replacements):
        # One replacement has one new text, and a fix that suits one of its places can damage another.
        fresh = sorted(spans[0] for spans in edited.places if len(spans) == 1)
        change, places = replace(_change(event.path, before, edited.text, situation), fresh=fresh), edited.places
    else:
        return Verdict()  # The old text is not in the file, so the tool reports its own error.
    assessment = assess_change(change, repair=action == "deny" and situation.can_repair)
    verdict = rule_on("write", [Subject(assessment, action)], situation, _repaired(event, assessment, places))
    if not verdict.denial:
        _remember(removed_fingerprints(change), situation)
    return verdict


def _judge_patch(event: Patch, situation: Situation) -> Verdict:
    action_for = cache(lambda path: _action_for(path, situation))  # It can run git.
    gated = [
        (_change(file.path, file.before, file.after, situation), action)
        for file in changes_of(event, lambda path: action_for(path) != "off")
        if (action := action_for(file.path)) != "off" and not _is_generated(file.path, file.before, situation)
    ]
    removed = [fingerprint for change, _ in gated for fingerprint in removed_fingerprints(change)]
    moved = {*removed, *situation.session.removed}
    subjects = [Subject(assess_change(replace(change, moved=moved), repair=False), action) for change, action in gated]
    verdict = rule_on("write", subjects, situation)
    if not verdict.denial:
        _remember(removed, situation)
    return verdict


def _remember(removed: list[str], situation: Situation) -> None:
    """An agent often moves a section in two calls: one cuts it, and the next one pastes it."""
    situation.session.removed = [*situation.session.removed, *removed][-_MOST_REMEMBERED:]


def _action_for(path: Path, situation: Situation) -> Action:
    name, file_format = _name_in_project(path, situation), format_of(path.name)
    if name is None or file_format is None or is_excluded(situation.config.root / name, situation.config):
        return "off"
    if _AGENT_INSTRUCTIONS.match_file(name.lower()):
        return "off"
    gates = situation.config.for_path(situation.config.root / name).gates
    for glob, action in reversed(gates.write_paths.items()):
        if _matches(glob, name):
            return action
    if gates.write == "auto":
        return "deny" if file_format.is_documentation else "warn"
    return gates.write


def _is_generated(path: Path, text: str, situation: Situation) -> bool:
    return is_generated(text, path.name) and not standing_of(path, situation.config).is_vouched_for


def _matches(glob: str, name: str) -> bool:
    try:
        return compile_globs([glob]).match_file(name)
    except ValueError as error:
        raise PlainlyError(f"The setting `gates.write-paths` has a wrong pattern: {error}") from error


def _name_in_project(path: Path, situation: Situation) -> str | None:
    # Only the folder is resolved: a link named CLAUDE.md keeps that name.
    real, root = Path(os.path.realpath(path.parent), path.name), situation.config.root.resolve()
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else None


def _change(path: Path, before: str, after: str, situation: Situation) -> TextChange:
    name = _name_in_project(path, situation) or str(path)
    settings = situation.config.for_path(situation.config.root / name)
    return TextChange(
        name, settings, after, before, [changed_lines(before, after)], moved=set(situation.session.removed)
    )


def _repaired(event: Write | FileEdit, assessment: Assessment, places: list[list[Span]]) -> Write | FileEdit | None:
    if not assessment.repairs:
        return None
    if isinstance(event, Write):
        return replace(event, text=assessment.text)
    replacements = tuple(
        replace(replacement, new=assessment.repairs.get(spans[0], replacement.new))
        for replacement, spans in zip(event.replacements, places, strict=True)
    )
    return replace(event, replacements=replacements)
