"""Decides by its keys whether a value is prose."""

from collections.abc import Sequence

from plainly.oracle.strings.syntax import KeyPath

_PROSE = ("description", "summary")
# In OpenAPI, these hold values of the API itself, which can have a key "description" too.
_DATA = {"example", "default", "enum", "const", "value", "dataValue"}
# The author chooses the keys of these. So a property can have the name "example", and a header can start with "x-".
_HOLDS_NAMES = {
    *("paths", "webhooks", "x-webhooks", "pathItems", "callbacks", "links", "variables", "scopes", "mapping"),
    *("schemas", "definitions", "$defs", "properties", "patternProperties", "dependentSchemas"),
    *("responses", "parameters", "requestBodies", "headers", "content", "encoding", "mediaTypes", "examples"),
    *("securitySchemes", "securityDefinitions"),
}


def is_named(path: KeyPath, keys: Sequence[str]) -> bool:
    """A key of the setting holds at any depth, also for the items of its list. With dots, it names its parents too."""
    names = [index for index, key in enumerate(path) if isinstance(key, str)]
    dotted = "".join(f".{path[index]}" for index in names)
    named = (key.split(".") for key in keys if dotted.endswith(f".{key}"))
    return any(not _is_data(path[: names[-min(len(parts), len(names))]]) for parts in named)


def is_openapi_prose(path: KeyPath, keys: Sequence[str]) -> bool:
    """`keys` are those of the setting."""
    if path[-1] not in _PROSE and not keys:
        return False
    keywords = _keywords(path)
    if not keywords or any(key in _DATA for key in keywords[:-1]):
        return False
    is_in_an_extension = any(key.startswith("x-") and key not in _HOLDS_NAMES for key in keywords)
    is_in_a_link = "links" in keywords and "requestBody" in keywords
    is_own = keywords[-1] in _PROSE and keywords[-1] == path[-1] and not is_in_an_extension and not is_in_a_link
    return is_own or is_named(path, keys)


def _is_data(parents: KeyPath) -> bool:
    """A part of a split API description has no version, so each file gets this caution."""
    keywords = _keywords(parents)
    return keywords is None or any(key in _DATA or key == "examples" for key in keywords)


def _keywords(path: KeyPath) -> list[str] | None:
    """The keys that the specification defines. None in a bare example, which is a list item or has a media type."""
    keywords: list[str] = []
    is_name = False
    for key in path:
        if is_name and keywords[-1] == "examples" and (isinstance(key, int) or "/" in key):
            return None
        if isinstance(key, str) and not is_name:
            keywords.append(key)
        is_name = not is_name and key in _HOLDS_NAMES
    return keywords
