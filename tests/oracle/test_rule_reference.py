import pytest

import plainly
from scripts.rule_reference import PAGE, page
from tests.support.words import RULES, flagged

# The text of this rule says which limit its examples are for.
SETTINGS = {
    "word-budget": {"limits": {"reply-words": 12}},
    "preferred-term": {"words": {"terms": {"Github": "GitHub"}}},
}


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_the_examples_of_a_rule(rule):
    settings = SETTINGS.get(rule.id, {})
    assert flagged(rule.id, rule.bad, **settings)
    assert flagged(rule.id, rule.good, **settings) == []
    assert [(finding.rule, finding.words) for finding in plainly.lint(rule.good, select=RULES)] == []


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python scripts/rule_reference.py"


def test_the_page_has_no_error():
    assert [(finding.rule, finding.context) for finding in plainly.lint(page()) if finding.severity == "error"] == []
