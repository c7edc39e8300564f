"""The `/plainly` command that each host offers in its own way."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

from plainly.config import load_config
from plainly.config.editing import project_file, set_value, user_file
from plainly.config.schema import dotted
from plainly.gates.case import MODE_VARIABLE, Case, say
from plainly.gates.events import Command
from plainly.gates.verdict import Verdict
from plainly.settings.gates import Mode

_MODES: dict[str, Mode] = {mode: mode for mode in get_args(Mode)}
_MODE_KEY = ("gates", "mode")

# For a host that completes what the user types.
COMMANDS = (*(mode + scope for mode in _MODES for scope in ("", " project", " global")), "status", "explain", "config")


def obey(event: Command, case: Case) -> Verdict:
    match event.arguments.lower().split():
        case [] | ["status"]:
            notice = _status(case)
        case ["config"]:
            entries = {dotted(key): entry for key, entry in case.config.entries().items()}
            notice = say("config", entries=entries, files=case.config.files)
        case ["explain"]:
            return Verdict(context=say("explain", settings=case.reply_settings), status=case.status)
        case [mode] | [mode, "session"] if mode in _MODES:
            case.session.mode = _MODES[mode]
            notice = _changed(case, mode, "session")
        case [mode, "project" | "global" as scope] | ["project" | "global" as scope, mode] if mode in _MODES:
            file = project_file(case.caller.folder) if scope == "project" else user_file()
            set_value(file, dotted(_MODE_KEY), mode)
            case.session.mode = None
            case = replace(case, config=load_config(case.caller.folder, environ=case.caller.environ))
            notice = _changed(case, mode, scope, file)
        case _:
            notice = say("usage", arguments=event.arguments.strip())
    return Verdict(notice=notice, status=case.status)


def _changed(case: Case, wanted: str, scope: str, file: Path | None = None) -> str:
    return say("mode_changed", wanted=wanted, scope=scope, file=file, mode=case.mode, origin=_origin(case))


def _status(case: Case) -> str:
    return say("status", status=case.status, origin=_origin(case), gates=case.gates)


def _origin(case: Case) -> str:
    if case.has_mode_variable:
        return MODE_VARIABLE
    if case.session.mode:
        return "this session"
    entry = case.config.entries().get(_MODE_KEY)
    return entry.origin if entry else "the default"
