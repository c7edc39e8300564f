"""Decides which settings hold for a file or a message, and what its gate does."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from plainly.config import Config
from plainly.config.discovery import find_project_file
from plainly.errors import PlainlyError
from plainly.fence import project_top
from plainly.files import read_text
from plainly.gates.assessment import TextChange
from plainly.gates.host_session import HostSession, with_latest
from plainly.gates.observations import Gate
from plainly.gates.replacing import changed_lines
from plainly.gates.shell.messages import Message
from plainly.gates.shell.value import literal
from plainly.gates.situation import Situation
from plainly.gates.working_files import is_agent_instruction, is_scratch, is_working_file
from plainly.globs import compile_globs
from plainly.oracle.format import Format
from plainly.oracle.formats import format_of
from plainly.oracle.source import Span
from plainly.project.file_formats import format_of_file
from plainly.project.generated import is_generated
from plainly.project.guarded_git import GuardedRepository
from plainly.project.selection import is_excluded, standing_of
from plainly.settings import Settings
from plainly.settings.gates import Action, Gates

_MOST_NOTES = 100


@dataclass(frozen=True)
class Target:
    """A file or a message that a gate judges."""

    name: str
    action: Action  # Never `off`.
    config: Config
    settings: Settings
    top: Path | None  # Of its repository.
    kind: str | None  # The name and the text of a file choose its format.
    path: Path | None = None  # A message has none.

    @property
    def is_file(self) -> bool:
        return self.path is not None

    @property
    def gate(self) -> Gate:
        return "write" if self.is_file else "commit"

    @property
    def key(self) -> str:
        """Two repositories can each have a file of one name."""
        return str(self.path) if self.is_file else self.name

    def saved_text(self) -> str:
        return read_text(self.path) if self.path and self.path.is_file() else ""

    def is_generated(self, text: str) -> bool:
        return bool(
            self.path and is_generated(text, self.name) and not standing_of(self.path, self.config).is_vouched_for
        )

    def change(self, before: str, after: str, fresh: Sequence[Span] | None = None) -> TextChange:
        fresh = [changed_lines(before, after)] if fresh is None else fresh
        return TextChange(self.name, self.settings, after, before, fresh, self.kind)


def file_target(path: Path, situation: Situation, new_text: str = "") -> Target | None:
    """For a file that the model writes. None if it gets no check."""
    if (file_format := format_of(path.name, new_text) or format_of_file(path)) is None:
        return None
    # Only the folder is resolved: a link named CLAUDE.md keeps that name.
    path = Path(os.path.realpath(path.parent), path.name)
    shown = os.path.relpath(path, situation.config.root)  # Another repository can have a file of the same name.
    top = project_top(path.parent)
    project = _project_of(path.parent, top, situation)
    config = project or situation.config
    if situation.mode_in(config) == "off" or is_excluded(path, config) or _is_for_an_agent(path, config):
        return None
    if project is None:
        action = _action_outside(shown, file_format, config.settings.gates)
    elif project is not situation.config and _is_left_out(path, situation.config):
        return None
    else:
        action = _action_inside(path, file_format, project, top, situation.session)
    if action == "off":
        return None
    return Target(shown, action, config, config.for_path(path), top, None, path)


def message_target(message: Message, situation: Situation) -> Target | None:
    folder = Path(os.path.realpath(message.folder)) if literal(message.folder).known else situation.config.root
    config = _project_of(folder, project_top(folder), situation) or situation.config
    gates = config.settings.gates
    action = gates.commit if message.program == "git" else gates.pull_request
    if action == "off" or situation.mode_in(config) == "off":
        return None
    return Target(message.name, action, config, config.settings, project_top(config.root), message.kind)


def _project_of(folder: Path, top: Path | None, situation: Situation) -> Config | None:
    """A worktree, a submodule or an added folder has its own settings. None for a folder of no project."""
    root = situation.config.root
    if folder.is_relative_to(root) and (top is None or root.is_relative_to(top)):
        return situation.config
    return situation.config_in(folder) if top or find_project_file(folder) else None


def _is_left_out(path: Path, outer: Config) -> bool:
    """A project can leave out a repository inside it, such as a vendored one."""
    if not path.is_relative_to(outer.root):
        return False
    name = path.relative_to(outer.root).as_posix()
    return is_excluded(path, outer) or _action_by_glob(name, outer.for_path(path).gates) == "off"


def _action_by_glob(name: str, gates: Gates) -> Action | None:
    try:
        globs = reversed(gates.write_paths.items())
        return next((action for glob, action in globs if compile_globs([glob]).match_file(name)), None)
    except ValueError as error:
        raise PlainlyError(f"The setting `gates.write-paths` has a wrong pattern: {error}") from error


def _is_for_an_agent(path: Path, config: Config) -> bool:
    return any(is_agent_instruction(os.path.relpath(one, config.root)) for one in (path, os.path.realpath(path)))


def _action_inside(path: Path, file_format: Format, config: Config, top: Path | None, session: HostSession) -> Action:
    name, gates = path.relative_to(config.root).as_posix(), config.for_path(path).gates
    if action := _action_by_glob(name, gates):
        return action
    if not file_format.is_code and is_working_file(name):
        session.own_notes = with_latest(session.own_notes, [str(path)], _MOST_NOTES)
        return "off"
    if gates.write == "off" or (top and GuardedRepository(top).ignores(path.relative_to(top).as_posix())):
        return "off"
    if gates.write == "auto":
        return "deny" if file_format.is_documentation else "warn"
    return gates.write


def _action_outside(name: str, file_format: Format, gates: Gates) -> Action:
    """No project asked for these rules here, so a page gets no more than a note."""
    return "off" if gates.write == "off" or file_format.is_code or is_scratch(name) or is_working_file(name) else "warn"
