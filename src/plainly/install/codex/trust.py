"""Reads whether Codex will run the hooks. Only the user can give that trust, so plainly never writes it."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from plainly.adapters.host import Json
from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.install.installer import Diagnosis


def check_trust(config_file: Path, hooks_file: Path, places: Mapping[str, tuple[int, int]]) -> list[Diagnosis]:
    """`places` has the group and the index of our hook for each event."""
    try:
        config = tomllib.loads(read_text(config_file)) if config_file.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise PlainlyError(f"{config_file}: the file is not valid TOML ({error}).") from error
    if _table(config, "features").get("hooks") is False:
        return [Diagnosis("All hooks are disabled.", "Run `codex features enable hooks`.")]
    states = _table(config, "hooks", "state")
    skipped = []
    for event, (group, index) in places.items():
        name = re.sub(r"(?<=.)(?=[A-Z])", "_", event).lower()
        keys = (f"{file}:{name}:{group}:{index}" for file in (hooks_file, hooks_file.resolve()))
        state = _table(states, next((key for key in keys if key in states), ""))
        if not state.get("trusted_hash") or state.get("enabled") is False:
            skipped.append(event)
    if skipped:
        return [
            Diagnosis(f"Codex skips these hooks: {', '.join(skipped)}.", "Trust and enable them in `/hooks` of Codex.")
        ]
    return [Diagnosis("Codex has a record of your trust in each hook.")]


def _table(table: Json, *keys: str) -> Json:
    for key in keys:
        table = value if isinstance(value := table.get(key), dict) else {}
    return table
