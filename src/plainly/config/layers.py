"""The checked values of one source, and how several sources merge."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from plainly.config.own_rules import CUSTOM_RULES, TERMS, check_term, checked_rules
from plainly.config.schema import Key, check_value, describe, dotted, is_table, shown, type_of
from plainly.errors import PlainlyError

SELECT: Key = ("select",)
_TABLES_OF_PHRASES = ("add", "terms", "unapproved")
_LEVEL_ALIASES = {"hard": "error", "soft": "warning"}


class SetValue(NamedTuple):
    value: Any
    origin: str


Layer = dict[Key, SetValue]


@contextmanager
def blaming(origin: str) -> Iterator[None]:
    """Start the message of each error with the source of the bad value."""
    try:
        yield
    except PlainlyError as error:
        raise PlainlyError(f"{origin}: {error}") from error


def read_layer(value: object, origin: str, key: Key = ()) -> Layer:
    """Check the value of a key, or by default a whole table of settings. `RuleNames` checks the names of rules."""
    with blaming(origin):
        return {leaf: SetValue(checked, origin) for leaf, checked in _leaves(key, value)}


def merge(layers: Iterable[Layer]) -> Layer:
    """A later layer wins. Changes to the word lists add up, and a later one undoes an earlier one."""
    merged: Layer = {}
    for layer in layers:
        for key, entry in layer.items():
            _undo_opposite(merged, key, entry.value)
        for key, entry in layer.items():
            if key in merged and _adds_up(key):
                old = merged[key]
                entry = SetValue(_added(key, old.value, entry.value), f"{old.origin} + {entry.origin}")
            merged[key] = entry
        # `select` turns a rule on, so only this lets `--ignore` or an override turn that rule off again.
        if SELECT in merged:
            _drop(
                merged, SELECT, [key[1] for key, entry in layer.items() if key[0] == "rules" and entry.value == "off"]
            )
    return merged


def _leaves(key: Key, value: object) -> Iterator[tuple[Key, object]]:
    if not is_table(key):
        yield key, _checked(key, value)
        return
    if key[-1:] == ("add",) and isinstance(value, list) and all(isinstance(phrase, str) for phrase in value):
        value = dict.fromkeys(value, "")
    if not isinstance(value, Mapping):
        raise PlainlyError(f'"{dotted(key)}" takes {describe(type_of(key))}, not {shown(value)[:80]}.')
    for name, inner in value.items():
        yield from _leaves((*key, name), inner)


def _checked(key: Key, value: Any) -> object:
    if (key[0] == "rules" or key == ("fail-on",)) and isinstance(value, str):
        value = _LEVEL_ALIASES.get(value, value)
    if key == CUSTOM_RULES:
        return checked_rules(value, _LEVEL_ALIASES)
    check_value(key, value)
    if key[:2] == TERMS:
        check_term(key, value)
    return value


def _added(key: Key, old: Sequence[Any], new: Sequence[Any]) -> list[Any]:
    if key == CUSTOM_RULES:
        return list({rule["id"]: rule for rule in (*old, *new)}.values())
    return [*old, *(item for item in new if item not in old)]


def _adds_up(key: Key) -> bool:
    if key == CUSTOM_RULES:
        return True
    return key[0] == "words" and key[-1] in ("glossary", "add", "remove") and key[-2] not in _TABLES_OF_PHRASES


def _undo_opposite(merged: Layer, key: Key, value: Any) -> None:
    match key:
        case ("words", "lists", rule, "add", phrase):
            _drop(merged, ("words", "lists", rule, "remove"), [phrase])
        case ("words", "lists", rule, "remove"):
            removed = {phrase.casefold() for phrase in value}
            for added in [other for other in merged if other[:4] == ("words", "lists", rule, "add")]:
                if added[4].casefold() in removed:
                    del merged[added]
        case ("words", "synonyms", "add"):
            _drop(merged, ("words", "synonyms", "remove"), [word for words in value for word in words])
        case ("words", "synonyms", "remove") if earlier := merged.get(("words", "synonyms", "add")):
            sets = [_without(words, value) for words in earlier.value]
            merged["words", "synonyms", "add"] = SetValue([words for words in sets if len(words) > 1], earlier.origin)


def _drop(merged: Layer, key: Key, unwanted: Iterable[str]) -> None:
    if key in merged:
        merged[key] = SetValue(_without(merged[key].value, unwanted), merged[key].origin)


def _without(items: Iterable[str], unwanted: Iterable[str]) -> list[str]:
    folded = {item.casefold() for item in unwanted}
    return [item for item in items if item.casefold() not in folded]
