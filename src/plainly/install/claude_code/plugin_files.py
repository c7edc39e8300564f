"""The files of the plugin. The folder `plugin` has a copy of each, because a marketplace runs it from a clone.

To bring that copy up to date, run `python -m plainly.install.claude_code`.
"""

import json
from pathlib import Path

from plainly import __version__
from plainly.adapters.claude_code import GATED_TOOLS, MCP_PREFIX, NAME, warning
from plainly.adapters.host import Json
from plainly.files import read_text
from plainly.install.installer import HOOK_SECONDS
from plainly.install.launcher import launcher_script

PLUGIN_FOLDER = Path(__file__).with_name("plugin")
MANIFEST = ".claude-plugin/plugin.json"

_EVENTS = ("SessionStart", "SubagentStart", "UserPromptSubmit", "Stop")
_LAUNCHER = "hooks/launch.sh"
_MODULE = "hooks/register.js"


def plugin_files() -> dict[str, str]:
    """The text of each file, by its path in the plugin."""
    from plainly.prompts import render, skill
    from plainly.settings import Settings

    manifest = {
        "name": "plainly",
        "version": __version__,
        "description": "Keeps files, commits and replies in plain technical English, and repairs what it can.",
        "author": {"name": "The plainly project"},
        "license": "MIT",
    }
    return {
        MANIFEST: _json(manifest),
        "hooks/hooks.json": _json(_hooks()),
        _LAUNCHER: launcher_script(NAME, warning, session_variable="CLAUDE_CODE_SESSION_ID"),
        _MODULE: read_text(PLUGIN_FOLDER / _MODULE),
        "skills/plain-rewrite/SKILL.md": skill(Settings()),
        "output-styles/plain.md": render("gates/output_style.j2", settings=Settings(profile="chat")) + "\n",
    }


def _hooks() -> Json:
    launch = {
        "type": "command",
        "command": f'sh "${{CLAUDE_PLUGIN_ROOT}}/{_LAUNCHER}"',
        "timeout": HOOK_SECONDS,
    }
    hooks: Json = {event: [{"hooks": [launch]}] for event in _EVENTS}
    hooks["PreToolUse"] = [{"matcher": f"^({'|'.join(GATED_TOOLS)}|{MCP_PREFIX}.*)$", "hooks": [launch]}]
    return {"hooks": hooks, "modules": [f"./{Path(_MODULE).name}"]}


def _json(value: Json) -> str:
    return json.dumps(value, indent=2) + "\n"
