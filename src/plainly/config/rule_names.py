"""Checks the names of rules in settings, and turns each alias into its id."""

from functools import cached_property
from typing import TYPE_CHECKING

from plainly.config.layers import SELECT, Layer, SetValue, blaming
from plainly.config.schema import Key, dotted
from plainly.errors import PlainlyError, nearest_name_hint
from plainly.settings import Settings
from plainly.settings.vale import is_vale_rule

if TYPE_CHECKING:
    from plainly.oracle.rule_set import RuleSet


class RuleNames:
    """The settings decide which rules exist, so this check comes after all sources are read."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def rules(self) -> "RuleSet":
        from plainly.oracle.rule_set import RuleSet  # Most settings name no rule, and then no rule has to load.

        return RuleSet.of(self._settings)

    def checked(self, layer: Layer) -> Layer:
        result: Layer = {}
        for key, (value, origin) in layer.items():
            with blaming(origin):
                checked = [self._id(name, key) for name in value] if key == SELECT else value
                result[self.checked_key(key)] = SetValue(checked, origin)
        return result

    def checked_key(self, key: Key) -> Key:
        match key:
            case ("rules", name, *rest) if not is_vale_rule(name):
                return ("rules", self._id(name, key[:2]), *rest)
            case ("words", "lists", name, *rest):
                return ("words", "lists", self._id_with_list(name, key[:3]), *rest)
        return key

    def _id(self, name: str, key: Key) -> str:
        ids = self.rules.ids
        if is_vale_rule(name):
            raise PlainlyError(
                f'"{dotted(key)}" takes only rules of plainly, and "{name}" has the form of one of Vale.'
            )
        if name not in ids:
            raise PlainlyError(f'there is no rule "{name}" (in "{dotted(key)}"). {nearest_name_hint(name, ids)}')
        return ids[name]

    def _id_with_list(self, name: str, key: Key) -> str:
        listed = [rule.id for rule in self.rules if rule.phrases]
        if (rule_id := self._id(name, key)) not in listed:
            raise PlainlyError(f'the rule in "{dotted(key)}" has no word list. {nearest_name_hint(name, listed)}')
        return rule_id
