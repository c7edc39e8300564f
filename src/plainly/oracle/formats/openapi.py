"""An OpenAPI description, in YAML or JSON. Its descriptions and summaries are Markdown."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from plainly.oracle.format import Format
from plainly.oracle.formats.hash_source import FORMAT as HASH_SOURCE
from plainly.oracle.outline import Outline

if TYPE_CHECKING:
    from plainly.oracle.strings.string_map import String

_VERSION_KEYS = ("openapi", "swagger")
_VERSION = r"""["']?[ \t]*+:\s*+["']?[23]\.\d"""
_YAML_VERSION = re.compile(rf"""(?:\A\ufeff?|[\r\n])["']?(?:openapi|swagger){_VERSION}""")
_JSON_VERSION = re.compile(rf'"(?:openapi|swagger){_VERSION}')


def _is_json(path: str) -> bool:
    """The parser of YAML reads JSON too, so the name alone decides."""
    return path.lower().endswith(".json")


def _claims(source: str, path: str) -> bool:
    """A version at the top level says that this is OpenAPI."""
    if not any(key in source for key in _VERSION_KEYS):
        return False
    if not _is_json(path) and not source[:100].lstrip("\ufeff \t\r\n").startswith("{"):
        return bool(_YAML_VERSION.search(source))
    from plainly.oracle.strings.json_strings import json_strings

    values = json_strings(source) if _JSON_VERSION.search(source) else ()
    return any(len(keys) == 1 and keys[0] in _VERSION_KEYS for keys, _ in values)


def _outline(text: str, path: str) -> Outline:
    return Outline() if _is_json(path) else HASH_SOURCE.outline(text, f"{path}.yaml")


def _strings(source: str, path: str, keys: Sequence[str]) -> list["String"]:
    from plainly.oracle.strings.json_strings import json_strings, load_json
    from plainly.oracle.strings.keys import is_openapi_prose
    from plainly.oracle.strings.string_map import String

    if _is_json(path):
        load_json(source, path)
        return [String(span, "json", keys=at) for at, span in json_strings(source) if is_openapi_prose(at, keys)]
    from plainly.oracle.strings.yaml_strings import yaml_strings

    return yaml_strings(source, path, lambda at: is_openapi_prose(at, keys))


FORMAT = Format(
    "openapi",
    _outline,
    strings=_strings,
    shared_suffixes=(".yaml", ".yml", ".json"),
    claims=_claims,
    is_code=True,
    html="elements",
    has_hard_breaks=True,
    has_tight_lists=True,
    comment=("# ", ""),
)
