"""The keys that exist and the values that each one takes. All of it comes from the structs of `plainly.settings`."""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from plainly.errors import PlainlyError, nearest_name_hint
from plainly.settings import Settings

Key = tuple[str, ...]
Table = dict[str, Any]

PROFILE: Key = ("profile",)
FILE_KEYS: dict[Key, Key] = {
    ("style", "guidance-file"): ("style", "guidance"),
    ("words", "approved-file"): ("words", "approved"),
    ("words", "unapproved-file"): ("words", "unapproved"),
}
"""Keys that name a file, and the setting that the content of the file becomes."""

_NOT_KEYS: tuple[Key, ...] = (("vale", "target"),)
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def dotted(key: Key) -> str:
    """The key as TOML writes it."""
    return ".".join(part if re.fullmatch(r"[\w-]+", part, re.ASCII) else shown(part) for part in key)


def shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def type_of(key: Key) -> types.Type:
    if not key:
        return _settings_type()
    if key in FILE_KEYS or key == PROFILE:  # A file can define profiles, so the loader checks that name.
        return types.StrType(min_length=1)
    parent = type_of(key[:-1])
    if isinstance(parent, types.DictType):
        return parent.value_type
    if not isinstance(parent, types.StructType):
        raise PlainlyError(f'there is no key "{dotted(key)}". The nearest valid name is "{dotted(key[:-1])}".')
    for field in parent.fields:
        if field.encode_name == key[-1] and key not in _NOT_KEYS:
            return _bare(field.type)
    raise PlainlyError(f'there is no key "{dotted(key)}". {_nearest_key_hint(key)}')


def is_table(key: Key) -> bool:
    return isinstance(type_of(key), types.StructType | types.DictType)


def fixed_keys(table: Key = ()) -> Iterator[Key]:
    """Each key that takes a value, and each table in which the user chooses the names."""
    for key in _children(table):
        yield from fixed_keys(key) if isinstance(type_of(key), types.StructType) else [key]


def split_key(text: str) -> Key:
    """The parts of a dotted key. The last part can be a phrase with dots of its own."""
    key: Key = ()
    while text:
        table = type_of(key)
        holds_phrases = isinstance(table, types.DictType) and not isinstance(table.value_type, types.StructType)
        part, _, text = (text, "", "") if holds_phrases else text.partition(".")
        key = (*key, part.strip('"'))
    type_of(key)
    return key


def from_text(key: Key, text: str) -> object:
    """The value that text from a variable or the command line stands for. Text that fits no type stays text."""
    for option in _options(type_of(key)):
        with suppress(ValueError, RecursionError):
            match option:
                case types.BoolType() if text.lower() in _YES + _NO:
                    return text.lower() in _YES
                case types.IntType():
                    return int(text)
                case types.FloatType():
                    return int(text) if text.isdecimal() else float(text)
                case types.CollectionType() if not text.lstrip().startswith("["):
                    return [item.strip() for item in text.split(",") if item.strip()]
                case types.CollectionType() | types.DictType() | types.StructType():
                    return tomllib.loads(f"value = {text}")["value"]
    return text


def check_value(key: Key, value: object) -> None:
    expected = type_of(key)
    detail = ""
    if key in FILE_KEYS or key == PROFILE:
        if isinstance(value, str) and value and "\0" not in value:
            return
    elif not isinstance(value, float) or math.isfinite(value):
        try:
            build_settings({key: value})
        except msgspec.ValidationError as error:
            detail = _detail(expected, value, error)
        else:
            return
    raise PlainlyError(f'"{dotted(key)}" takes {describe(expected)}, not {shown(value)[:80]}. {detail}'.strip())


def build_settings(values: Mapping[Key, object]) -> Settings:
    return msgspec.convert(nested(values), Settings)


def nested(values: Mapping[Key, object]) -> Table:
    top: Table = {}
    for key, value in values.items():
        table = top
        for part in key[:-1]:
            table = table.setdefault(part, {})
        table[key[-1]] = value
    return top


def describe(expected: types.Type) -> str:
    match expected:
        case types.UnionType():
            return " or ".join(describe(one) for one in _options(expected) if not isinstance(one, types.NoneType))
        case types.LiteralType():
            return "one of " + ", ".join(map(shown, expected.values))
        case types.BoolType():
            return "true or false"
        case types.IntType() | types.FloatType():
            bounds = {"above": expected.gt, "from": expected.ge, "below": expected.lt, "up to": expected.le}
            noun = "a whole number" if isinstance(expected, types.IntType) else "a number"
            return " ".join([noun, *(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)])
        case types.CollectionType():
            return f"a list in which each item is {describe(expected.item_type)}"
        case types.StructType():
            return "a table with the keys " + ", ".join(shown(field.encode_name) for field in expected.fields)
        case types.DictType():
            return "a table"
    return "text"


def _detail(expected: types.Type, value: object, error: msgspec.ValidationError) -> str:
    for option in _options(expected):
        if isinstance(option, types.LiteralType) and isinstance(value, str):
            return nearest_name_hint(value, map(str, option.values))
    if isinstance(value, dict) and isinstance(expected, types.LiteralType | types.StrType):
        return "Put a name with a dot in quotes."
    return f"{error}." if isinstance(value, list | dict) else ""


def _nearest_key_hint(key: Key) -> str:
    """A right name in the wrong table is a common slip, so it comes before a similar name in the same table."""
    name = key[-1].replace("_", "-").lower()
    siblings = _children(key[:-1])
    exact = [other for other in (*siblings, *fixed_keys()) if other[-1] == name]
    if exact:
        return nearest_name_hint(name, [dotted(exact[0])])
    names = [dotted(sibling) for sibling in siblings]
    return nearest_name_hint(
        dotted(key), names if key[:-1] else [*names, "extends", "profiles", "overrides", "version"]
    )


def _children(key: Key) -> list[Key]:
    table = type_of(key)
    fields = table.fields if isinstance(table, types.StructType) else ()
    children = [(*key, field.encode_name) for field in fields] + [other for other in FILE_KEYS if other[:-1] == key]
    return [child for child in children if child not in _NOT_KEYS]


def _options(expected: types.Type) -> Iterable[types.Type]:
    return map(_bare, expected.types) if isinstance(expected, types.UnionType) else [expected]


def _bare(annotated: types.Type) -> types.Type:
    return annotated.type if isinstance(annotated, types.Metadata) else annotated


@cache
def _settings_type() -> types.Type:
    return types.type_info(Settings)
