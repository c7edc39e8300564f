"""The rules, one in each module. A module here whose name starts with an underscore is a helper."""

import pkgutil
from functools import cache
from importlib import import_module

from plainly.errors import PlainlyError, nearest_name_hint
from plainly.oracle.rule import Rule
from plainly.settings import Settings, Severity


@cache
def all_rules() -> dict[str, Rule]:
    """By id. The module `ing_clause` declares its rule in the function `ing_clause`."""
    names = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]
    rules: list[Rule] = [getattr(import_module(f"{__name__}.{name}"), name) for name in names]
    return {rule.id: rule for rule in rules}


@cache
def rule_ids() -> dict[str, str]:
    """The id for each name and alias."""
    return {name: rule.id for rule in all_rules().values() for name in (rule.id, *rule.aliases)}


def find_rule(name: str) -> Rule:
    if name not in rule_ids():
        raise PlainlyError(f'There is no rule "{name}". {nearest_name_hint(name, rule_ids())}')
    return all_rules()[rule_ids()[name]]


def active_rules(settings: Settings) -> list[tuple[Rule, Severity]]:
    if settings.select is None:
        return [(rule, level) for rule in all_rules().values() if (level := rule.level(settings)) != "off"]
    selected = {rule.id: rule for rule in map(find_rule, settings.select)}
    return [(rule, "warning" if rule.level(settings) == "warning" else "error") for rule in selected.values()]
