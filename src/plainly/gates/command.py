"""The `/plainly` command that each host offers in its own way."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

from plainly.config import load_config
from plainly.config.editing import file_to_edit, set_values
from plainly.config.schema import dotted
from plainly.gates.events import Command
from plainly.gates.situation import MODE_VARIABLE, Situation, say
from plainly.gates.verdict import Verdict
from plainly.settings.gates import Mode

_MODES: dict[str, Mode] = {mode: mode for mode in get_args(Mode)}
_MODE_KEY = ("gates", "mode")

# For a host that completes what the user types.
COMMANDS = (*(mode + scope for mode in _MODES for scope in ("", " project", " global")), "status", "explain", "config")


def obey(event: Command, situation: Situation) -> Verdict:
    match event.arguments.lower().split():
        case [] | ["status"]:
            notice = _status(situation)
        case ["config"]:
            entries = {dotted(key): entry for key, entry in situation.config.entries().items()}
            notice = say("config", entries=entries, files=situation.config.files)
        case ["explain"]:
            return Verdict(context=say("explain", settings=situation.reply_settings), status=situation.status)
        case [mode] | [mode, "session"] if mode in _MODES:
            situation.session.mode = _MODES[mode]
            notice = _changed(situation, mode, "session")
        case [mode, "project" | "global" as scope] | ["project" | "global" as scope, mode] if mode in _MODES:
            file = file_to_edit(situation.caller.folder, of_user=scope == "global")
            set_values(file, {dotted(_MODE_KEY): mode})
            situation.session.mode = None
            situation = replace(
                situation, config=load_config(situation.caller.folder, environ=situation.caller.environ)
            )
            notice = _changed(situation, mode, scope, file)
        case _:
            notice = say("usage", arguments=event.arguments.strip())
    return Verdict(notice=notice, status=situation.status)


def _changed(situation: Situation, wanted: str, scope: str, file: Path | None = None) -> str:
    return say("mode_changed", wanted=wanted, scope=scope, file=file, mode=situation.mode, origin=_origin(situation))


def _status(situation: Situation) -> str:
    return say("status", status=situation.status, origin=_origin(situation), gates=situation.gates)


def _origin(situation: Situation) -> str:
    if situation.has_mode_variable:
        return MODE_VARIABLE
    if situation.session.mode:
        return "this session"
    entry = situation.config.entries().get(_MODE_KEY)
    return entry.origin if entry else "the default"
