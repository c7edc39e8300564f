"""Runs one rule on a short text."""

import msgspec

import plainly
from plainly.oracle.rule_set import RuleSet

RULES = {rule.id: rule for rule in RuleSet.of(plainly.Settings())}


def settings_of(**tables):
    return msgspec.convert(tables, plainly.Settings)


def flagged(rule, text, path="a.md", **tables):
    """The words of each finding."""
    return [finding.words for finding in plainly.lint(text, path, select=[rule], settings=settings_of(**tables))]


def fixed(rule, text, path="a.md", *, unsafe=False, **tables):
    return plainly.fix(text, path, select=[rule], unsafe=unsafe, settings=settings_of(**tables)).text
