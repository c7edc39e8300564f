"""Settings from `PLAINLY_*` variables and from flags. Both give a dotted key and often a value as text."""

from collections.abc import Mapping

from plainly.config.layers import Layer, blaming, read_layer
from plainly.config.schema import Key, fixed_keys, from_text, split_key

_PREFIX = "PLAINLY_"
_RULE_PREFIX = "PLAINLY_RULES_"
_SHORT_NAMES: dict[str, Key] = {"PLAINLY_MODE": ("gates", "mode"), "PLAINLY_WRITER": ("writer", "name")}
_COMMAND_LINE = "the command line"


def environment_layer(environ: Mapping[str, str]) -> Layer:
    """An empty variable counts as not set. A variable that names no setting belongs to another part of plainly."""
    names = sorted(name for name in environ if name.startswith(_PREFIX) and environ[name])
    keys = {_PREFIX + "_".join(key).replace("-", "_").upper(): key for key in fixed_keys()} | _SHORT_NAMES
    layer: Layer = {}
    for name in names:
        if name.startswith(_RULE_PREFIX):
            keys[name] = ("rules", name.removeprefix(_RULE_PREFIX).replace("_", "-").lower())
        if name in keys:
            layer |= read_layer(from_text(keys[name], environ[name]), name, keys[name])
    return layer


def flags_layer(flags: Mapping[str, object]) -> Layer:
    layer: Layer = {}
    for name, value in flags.items():
        if value is not None:
            with blaming(_COMMAND_LINE):
                key = split_key(name)
            layer |= read_layer(from_text(key, value) if isinstance(value, str) else value, _COMMAND_LINE, key)
    return layer
