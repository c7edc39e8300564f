"""What `plainly rules`, `plainly explain` and the rule reference say about a rule."""

from plainly.oracle.rule import Rule
from plainly.oracle.rule_set import RuleSet

FIXES = {
    None: "none",
    "safe": "safe (`plainly fix`)",
    "unsafe": "unsafe (`plainly fix --unsafe`)",
    "both": "safe in some cases (`plainly fix`) and unsafe in others (`plainly fix --unsafe`)",
}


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
