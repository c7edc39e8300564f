"""The names of the files that are for an agent, a program or a form, and not for a reader of the project."""

import re
from pathlib import PurePosixPath

from plainly.globs import compile_globs
from plainly.project.defaults import DOCS, TESTS

_INSTRUCTION_PATTERNS = """claude.md claude.local.md agents.md agents.override.md gemini.md skill.md
    copilot-instructions.md *.instructions.md *.prompt.md *.agent.md .claude/ .codex/ .cursor/ .agents/ .gemini/ .pi/"""
_INSTRUCTIONS = compile_globs(_INSTRUCTION_PATTERNS.split())

_WORKING_PATTERNS = """*.plan.* implementation[-_]plan.* plans/ .plans/ .planning/ .kiro/ .windsurf/ .agent/ .notes/
    scratch/ .scratch/ scratchpad/ /tmp/ .tmp/
    issue_template* issue_templates/ discussion_template/ pull_request_template* merge_request_templates/"""
_WORKING = compile_globs(_WORKING_PATTERNS.split())
_ALWAYS_WORKING = {"todo", "todos", "scratch", "scratchpad"}
# In a manual these are topics: a recovery plan, the tasks of a queue, how to write a prompt.
_WORKING_OUTSIDE_DOCS = {"plan", "tasks", "progress", "worklog", "handoff", "prompt", "prompts", "persona"}
_MANUALS = {*DOCS, "runbook", "runbooks", "playbooks", "handbook", "wiki", "adr", "rfcs"}
_DATA_FOLDERS = {"prompt", "prompts", "evals", "samples", "corpus"}
_SCRATCH_FOLDER = re.compile(r"\.\w.*|te?mp(?:[-_.].*)?|var", re.IGNORECASE)
_SEPARATORS = re.compile(r"[-_. ]")


def is_agent_instruction(name: str) -> bool:
    return _INSTRUCTIONS.match_file(name.lower())


def is_scratch(name: str) -> bool:
    """Whether a path from the project to a file outside it goes through a temporary or a hidden folder."""
    return any(_SCRATCH_FOLDER.fullmatch(folder) for folder in PurePosixPath(name).parts[:-1])


def is_working_file(name: str) -> bool:
    """A plan, a to-do list, a prompt that a program loads, a template of a forge, or test data. It is not for code."""
    path = PurePosixPath(name.lower())
    folders, words = path.parts[:-1], set(_SEPARATORS.split(path.stem.replace("to-do", "todo")))
    if _WORKING.match_file(str(path)) or words & _ALWAYS_WORKING:
        return True
    if path.stem in ("readme", "index") or not _MANUALS.isdisjoint(folders):
        return False
    in_data = any(TESTS.fullmatch(folder) or _DATA_FOLDERS & set(_SEPARATORS.split(folder)) for folder in folders)
    return in_data or bool(words & _WORKING_OUTSIDE_DOCS)
