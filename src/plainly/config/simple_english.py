"""Reads the settings file of agent-simple-english."""

import json
from pathlib import Path

from plainly.config.layers import blaming, read_layer
from plainly.config.linked_files import read_unicode
from plainly.config.rule_names import RuleNames
from plainly.config.schema import Key, Table, nested, shown
from plainly.errors import PlainlyError, nearest_name_hint
from plainly.settings import Settings

FILE_NAME = ".simple-english.json"
_KEYS: dict[str, Key] = {
    "maxSentenceWords": ("limits", "sentence-words"),
    "rules": ("rules",),
    "approvedWordsPath": ("words", "approved-file"),
    "exemptBlockQuotes": ("check", "block-quotes"),
}
_REPLACED_KEYS = {"ruleDataExtensions": 'Use "words.lists" in plainly.toml.'}


def translate(path: Path) -> tuple[Table, list[str]]:
    """The same settings as a table of plainly, and a note for each key that has no effect."""
    theirs = {"exemptBlockQuotes": False} | _read_object(path)
    with blaming(str(path)):
        if not isinstance(exempt := theirs["exemptBlockQuotes"], bool):
            raise PlainlyError(f'"exemptBlockQuotes" takes true or false, not {shown(exempt)[:80]}.')
    theirs["exemptBlockQuotes"] = not exempt
    values: dict[Key, object] = {}
    for name in (name for name in _KEYS if name in theirs):
        layer = RuleNames(Settings()).checked(read_layer(theirs[name], f'{path}: "{name}"', _KEYS[name]))
        values |= {key: entry.value for key, entry in layer.items()}
    notes = [
        f'{path}: the key "{name}" has no effect. {_REPLACED_KEYS.get(name) or nearest_name_hint(name, _KEYS)}'
        for name in theirs
        if name not in _KEYS
    ]
    return nested(values), notes


def _read_object(path: Path) -> Table:
    try:
        content = json.loads(read_unicode(path))
    except (ValueError, RecursionError) as error:
        raise PlainlyError(f"{path}: the file is not valid JSON: {error}.") from error
    if not isinstance(content, dict):
        raise PlainlyError(f"{path}: the file must hold one JSON object.")
    return content
