"""What `plainly rules`, `plainly explain` and the rule reference say about a rule."""

from plainly.oracle.rule import Rule
from plainly.oracle.rules import active_rules
from plainly.settings import Level, Settings

FIXES = {
    None: "none",
    "safe": "safe (`plainly fix`)",
    "unsafe": "unsafe (`plainly fix --unsafe`)",
    "both": "safe in some cases (`plainly fix`) and unsafe in others (`plainly fix --unsafe`)",
}


def level_of(rule: Rule, settings: Settings) -> Level:
    """Unlike `Rule.level`, this obeys `select` too."""
    return next((level for active, level in active_rules(settings) if active is rule), "off")


def rule_json(rule: Rule, settings: Settings) -> dict[str, object]:
    """The keys are public."""
    return {
        "id": rule.id,
        "aliases": rule.aliases,
        "level": level_of(rule, settings),
        "profiles": rule.levels,
        "fix": rule.fixes,
        "summary": rule.summary,
        "reason": rule.reason,
        "bad": rule.bad,
        "good": rule.good,
    }
