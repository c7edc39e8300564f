"""Whole files, each with a kind of fault that users reported against other linters."""

import json
from pathlib import Path

import pytest

import plainly
from tests.support.marked_cases import FIX_CASES, LINT_CASES, Case

ROWS = [json.loads(line) for line in (Path(__file__).parents[1] / "data/cases.jsonl").read_text("utf-8").splitlines()]
RULES = ["long-sentence", "contraction", "banned-modal", "semicolon", "latin-abbrev"]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_case(row):
    if row["kind"] == "fix":
        assert plainly.fix(row["text"], path=row["file"]).text == row["fixed"], row["why"]
    else:
        findings = plainly.lint(row["text"], path=row["file"], select=RULES)
        assert sorted([found.rule, found.line, found.column] for found in findings) == sorted(row["expect"]), row["why"]


@pytest.mark.parametrize("case", LINT_CASES, ids=Case.label)
def test_marked_findings(case):
    findings = plainly.lint(case.text, path=case.name, select=RULES)
    assert sorted((found.rule, found.line, found.column) for found in findings) == case.findings


@pytest.mark.parametrize("case", FIX_CASES, ids=Case.label)
def test_marked_fixes(case):
    assert plainly.fix(case.text, path=case.name).text == case.fixed
