import pytest

import plainly
from plainly.oracle.rules import all_rules
from scripts.rule_reference import PAGE, page
from tests.support.words import flagged

# The text of this rule says which limit its examples are for.
SETTINGS = {"word-budget": {"limits": {"reply-words": 12}}}


def test_there_are_31_rules():
    assert len(all_rules()) == 31


@pytest.mark.parametrize("rule", all_rules().values(), ids=all_rules())
def test_the_examples_of_a_rule(rule):
    settings = SETTINGS.get(rule.id, {})
    assert flagged(rule.id, rule.bad, **settings)
    assert flagged(rule.id, rule.good, **settings) == []
    assert [(finding.rule, finding.words) for finding in plainly.lint(rule.good, select=all_rules())] == []


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python scripts/rule_reference.py"


def test_the_page_has_no_error():
    assert [(finding.rule, finding.context) for finding in plainly.lint(page()) if finding.severity == "error"] == []
