"""Rules as JSON."""

from plainly.oracle.rule import Rule
from plainly.oracle.rule_set import RuleSet


def rule_json(rule: Rule, rules: RuleSet) -> dict[str, object]:
    """The keys are public."""
    return {
        "id": rule.id,
        "aliases": rule.aliases,
        "level": rules.level(rule),
        "profiles": rule.levels,
        "fix": rule.fixes,
        "summary": rule.summary,
        "reason": rule.reason,
        "bad": rule.bad,
        "good": rule.good,
    }
