"""The rules that a run knows, and how its settings treat each of them."""

from collections.abc import Iterable, Iterator
from typing import Self

from plainly.errors import PlainlyError, nearest_name_hint
from plainly.oracle.custom_rules import rule_from
from plainly.oracle.finding import Finding
from plainly.oracle.rule import Rule
from plainly.oracle.rules import bundled_rules
from plainly.settings import Level, Settings, Severity
from plainly.settings.vale import is_vale_rule


class RuleSet:
    def __init__(self, rules: Iterable[Rule], settings: Settings) -> None:
        self._rules = {rule.id: rule for rule in rules}
        self._settings = settings
        self.ids = {name: rule.id for rule in self for name in (rule.id, *rule.aliases)}  # By each id and alias.

    @classmethod
    def of(cls, settings: Settings) -> Self:
        """The one place that decides which rules exist."""
        return cls([*bundled_rules(), *map(rule_from, settings.custom_rules)], settings)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules.values())

    def get(self, rule_id: str) -> Rule | None:
        """The category of a reviewer's remark is no rule, and a stored finding can outlive its rule."""
        return self._rules.get(rule_id)

    def find(self, name: str) -> Rule:
        """By id or alias."""
        if is_vale_rule(name):
            raise PlainlyError(
                f'"{name}" has the form of a rule of Vale. Its file in the folder of styles describes it.'
            )
        if name not in self.ids:
            raise PlainlyError(f'There is no rule "{name}". {nearest_name_hint(name, self.ids)}')
        return self._rules[self.ids[name]]

    def active(self) -> list[tuple[Rule, Severity]]:
        settings = self._settings
        if settings.select is None:
            return [(rule, level) for rule in self if (level := rule.level(settings)) != "off"]
        selected = {rule.id: rule for rule in map(self.find, settings.select)}
        return [(rule, "warning" if rule.level(settings) == "warning" else "error") for rule in selected.values()]

    def blocking(self) -> list[Rule]:
        return [rule for rule, severity in self.active() if self._settings.blocks(severity)]

    def level(self, rule: Rule) -> Level:
        """Unlike `Rule.level`, this obeys `select` too."""
        return next((level for active, level in self.active() if active is rule), "off")

    def needs_paragraph(self, findings: Iterable[Finding]) -> bool:
        """Whether a finding has no repair inside its own sentence."""
        return any((rule := self.get(finding.rule)) and rule.needs_paragraph for finding in findings)
