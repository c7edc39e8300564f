import pytest

import plainly
from plainly.oracle.changes import added_findings

OLD = "The nightly upload may fail on a slow link.\n\nThe disk is full; the job stops.\n"


@pytest.mark.parametrize(
    ("new", "added"),
    [
        (OLD, []),
        ("# Title\n\n- The disk is full; the job\n  stops.\n\nThe nightly upload may fail on a slow link.\n", []),
        (OLD.replace("nightly", "weekly"), []),
        (OLD.replace("the job stops", "each worker waits until a slot is free"), []),
        (OLD + "\nA user may leave.\n", [("banned-modal", 5)]),
        (OLD + "\nThe disk is full; the job stops.\n", [("semicolon", 5)]),
        (OLD.replace("may", "might"), [("banned-modal", 1)]),
        ("A user may leave.\n", [("banned-modal", 1)]),
    ],
    ids=["same", "moved", "edited", "half", "new", "copied", "other-word", "replaced"],
)
def test_only_the_findings_that_a_change_adds_are_new(new, added):
    findings = added_findings(plainly.lint(OLD), plainly.lint(new))
    assert [(finding.rule, finding.line) for finding in findings] == added
