"""The bundled rules, one in each module. A module here whose name starts with an underscore is a helper."""

import pkgutil
from functools import cache
from importlib import import_module

from plainly.oracle.rule import Rule


@cache
def bundled_rules() -> tuple[Rule, ...]:
    """The module `ing_clause` declares its rule in the function `ing_clause`. A run takes its rules from `RuleSet`."""
    names = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]
    return tuple(getattr(import_module(f"{__name__}.{name}"), name) for name in names)
