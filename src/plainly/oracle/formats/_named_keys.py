"""The strings that the setting `check.keys` names."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plainly.oracle.strings.string_map import String


def in_yaml_file(source: str, path: str, keys: Sequence[str]) -> list["String"]:
    return _in_yaml(source, path, keys) if path.lower().endswith((".yaml", ".yml")) else []


def in_front_matter(source: str, path: str, keys: Sequence[str]) -> list["String"]:
    from plainly.oracle.markup.front_matter import with_only_yaml_front_matter

    return _in_yaml(with_only_yaml_front_matter(source), path, keys) if keys else []


def _in_yaml(source: str, path: str, keys: Sequence[str]) -> list["String"]:
    # A file with none of the keys needs no parse, so it can also be a template that is no valid YAML.
    if not any(key.rpartition(".")[2] in source for key in keys):
        return []
    from plainly.oracle.strings.keys import is_named
    from plainly.oracle.strings.yaml_strings import yaml_strings

    return yaml_strings(source, path, lambda at: is_named(at, keys))
