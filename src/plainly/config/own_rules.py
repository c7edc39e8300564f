"""Checks the terms and the custom rules of a team, so that each fault has a message that names its rule."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

import msgspec

from plainly.config.schema import Key, dotted, shown
from plainly.errors import PlainlyError, nearest_name_hint
from plainly.settings.prose import CustomRule, Level, Part

CUSTOM_RULES: Key = ("custom-rules",)
TERMS: Key = ("words", "terms")

_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")  # A directive can name it, and a dot marks a rule of Vale.
_LONGEST_REPLACEMENT = 200
_SIGN_OF_A_PATTERN = re.compile(r"\\[dwsbDWS.]|\[[^\]]*\w-\w[^\]]*\]|\.[*+]|\(\?|\w\|\w|^\^|\w\$$|[\w)\]]\?\w|s\?$")
_CHOICES = {"level": get_args(Level), "scope": get_args(Part)}


def checked_rules(tables: object, level_aliases: Mapping[str, str]) -> list[dict[str, Any]]:
    if not isinstance(tables, list | tuple) or not all(isinstance(table, dict) for table in tables):
        raise PlainlyError('"custom-rules" takes a list of tables. Start each one with [[custom-rules]].')
    checked: dict[str, dict[str, Any]] = {}
    for number, table in enumerate(tables, 1):
        level = table.get("level")
        table = table | {"level": level_aliases[level]} if str(level) in level_aliases else table
        try:
            _check_rule(table)
            if table["id"] in checked:
                raise PlainlyError("an earlier rule has the same id.")
        except PlainlyError as error:
            raise PlainlyError(f"the custom rule {shown(table.get('id', number))[:80]}: {error}") from error
        checked[table["id"]] = table
    return list(checked.values())


def _check_rule(table: dict[str, Any]) -> None:
    from plainly.oracle.custom_rules import check_pattern  # Most settings have no such rule.
    from plainly.oracle.rules import bundled_rules

    rule = _as_rule(table)
    if not _ID.fullmatch(rule.id):
        raise PlainlyError('"id" takes up to 64 letters, digits and hyphens, and it starts with a letter.')
    if any(rule.id in (bundled.id, *bundled.aliases) for bundled in bundled_rules()):
        raise PlainlyError("a bundled rule has this name. Choose another id.")
    if not rule.message.strip():
        raise PlainlyError('"message" is empty. Say what to do.')
    if rule.parts == ():
        raise PlainlyError('"scope" is empty, so the rule reads nothing.')
    if rule.replace is not None and not _fits_in_a_sentence(rule.replace):
        raise PlainlyError(f'"replace" takes one line of up to {_LONGEST_REPLACEMENT} characters.')
    check_pattern(rule)


def _as_rule(table: dict[str, Any]) -> CustomRule:
    keys = CustomRule.__struct_encode_fields__
    for key, value in table.items():
        if key not in keys:
            raise PlainlyError(f"there is no key {shown(key)[:80]}. {nearest_name_hint(key, keys)}")
        for item in (value if isinstance(value, list) else [value]) if key in _CHOICES else ():
            if item not in _CHOICES[key]:
                raise PlainlyError(f'"{key}" takes {", ".join(map(shown, _CHOICES[key]))}, not {shown(item)[:80]}.')
    if missing := [key for key in ("id", "pattern", "message") if key not in table]:
        raise PlainlyError(f'it needs "{missing[0]}".')
    try:
        return msgspec.convert(table, CustomRule)
    except msgspec.ValidationError as error:
        raise PlainlyError(f"{error}.") from error


def check_term(key: Key, right: str) -> None:
    if key[-1] == "extends" and right.endswith(".toml"):
        raise PlainlyError('"extends" belongs at the top of the file, above each table.')
    if not key[-1].strip() or not right.strip() or not _fits_in_a_sentence(right):
        raise PlainlyError(
            f'"{dotted(key)}" takes a wrong spelling as its name, and the right one as its value: '
            f"one line of up to {_LONGEST_REPLACEMENT} characters."
        )


def _fits_in_a_sentence(text: str) -> bool:
    return len(text) <= _LONGEST_REPLACEMENT and not re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffc]", text)


def notes_on_terms(terms: Mapping[str, str]) -> Iterator[str]:
    for right in dict.fromkeys(right for right in terms.values() if terms.get(right, right) != right):
        yield f'"words.terms" has {shown(right)} as a right and as a wrong spelling, so it passes. Keep one of the two.'


def notes_on_patterns(layer: Mapping[Key, tuple[Any, str]]) -> Iterator[str]:
    """A list takes only plain words, so a pattern in it matches nothing. Old settings must load, so it is no error."""
    for key, (value, origin) in layer.items():
        if key[0] == "words" and (pattern := next(filter(_SIGN_OF_A_PATTERN.search, _phrases(key, value)), None)):
            yield (
                f"{origin}: {shown(pattern)[:80]} looks like a pattern, but a list of words takes it letter for "
                "letter. Put a pattern into [[custom-rules]]."
            )


def _phrases(key: Key, value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield key[-1]
    for item in value if isinstance(value, list | tuple | dict) else ():
        yield from [item] if isinstance(item, str) else item
