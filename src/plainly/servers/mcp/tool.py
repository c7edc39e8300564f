"""What a tool is, and how its types become schemas."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_type_hints

import msgspec

from plainly.errors import PlainlyError, nearest_name_hint
from plainly.linting.runner import Progress
from plainly.servers.mcp.project import Project

Json = dict[str, Any]
_OF_THE_CLASS = ("title", "description")


@dataclass(frozen=True)
class Call:
    project: Project
    progress: Progress  # Its step raises if the caller gave up.


@dataclass(frozen=True)
class Tool:
    run: Callable[[Any, Call], Json]  # It gives the name, the description, and the type of `arguments`.
    title: str
    result: type
    changes: Literal["nothing", "session", "files"] = "nothing"

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.run) or "").split())

    @property
    def arguments(self) -> type[msgspec.Struct]:
        shape: type[msgspec.Struct] = get_type_hints(self.run)["arguments"]
        return shape

    def read(self, given: Mapping[str, object]) -> msgspec.Struct:
        """A null counts as absent, because some models fill each argument."""
        shape = self.arguments
        if unknown := [name for name in given if name not in shape.__struct_fields__]:
            hint = nearest_name_hint(unknown[0], shape.__struct_fields__)
            raise PlainlyError(f'The tool `{self.name}` has no argument "{unknown[0]}". {hint}')
        try:
            return msgspec.convert({name: value for name, value in given.items() if value is not None}, shape)
        except msgspec.ValidationError as error:
            raise PlainlyError(f"The arguments of `{self.name}` are not valid: {error}.") from error


def schema_of(shape: type) -> Json:
    """With no references, because not each host can follow them."""
    (root,), parts = msgspec.json.schema_components([shape], ref_template="{name}")

    def inlined(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(inlined, value))
        if not isinstance(value, dict):
            return value
        # The name and the docstring of a class are for the reader of the code.
        part = {key: one for key, one in parts.get(value.get("$ref", ""), {}).items() if key not in _OF_THE_CLASS}
        return {key: inlined(one) for key, one in (part | value).items() if key != "$ref"}

    schema: Json = inlined(root)
    return schema


def about(description: str) -> msgspec.Meta:
    return msgspec.Meta(description=description)
