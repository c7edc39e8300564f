"""The files of the pi package."""

import json
from pathlib import Path

from plainly import __version__
from plainly.adapters.pi import NAME, READ_ONLY_TOOLS, warning
from plainly.files import read_text
from plainly.install.installer import HOOK_SECONDS
from plainly.install.launcher import MISSING, launcher_script

EXTENSION_FOLDER = Path(__file__).with_name("extension")
LAUNCHER = "launch.sh"


def package_files() -> dict[str, str]:
    """The text of each file, by its path in the package."""
    from plainly.gates.command import COMMANDS
    from plainly.prompts import skill
    from plainly.settings import Settings

    manifest = {
        "name": "plainly",
        "version": __version__,
        "private": True,
        "type": "module",
        "keywords": ["pi-package"],
        "pi": {"extensions": ["./index.ts"]},
        "config": {"readOnlyTools": READ_ONLY_TOOLS, "commands": COMMANDS, "hookSeconds": HOOK_SECONDS},
    }
    return {
        "package.json": json.dumps(manifest, indent=2) + "\n",
        # The extension shows each warning once, so the launcher can always give it.
        LAUNCHER: launcher_script(NAME, warning, neutral=warning(MISSING)),
        **{path.name: read_text(path) for path in sorted(EXTENSION_FOLDER.glob("*.ts"))},
        "skills/plain-rewrite/SKILL.md": skill(Settings()),
    }
