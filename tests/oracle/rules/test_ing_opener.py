import pytest

from tests.support.words import flagged

RULE = "ing-opener"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Removing the label stops the job.", ["Removing"]),
        ("Running tests takes an hour.", ["Running"]),
        ("Using `sudo`, copy the file.", ["Using"]),
        ("Building images can fail.", ["Building"]),
        ("Following these steps gives a clean install.", ["Following"]),
        ("Re-running it is safe.", ["Re-running"]),
        ("Running jobs keep their slots.", []),
        ("Existing files stay.", []),
        ("Testing is cheap.", []),
        ("Logging output goes to a file.", []),
        ("Breaking changes can occur.", []),
        ("During the run, wait.", []),
        ("Depending on the plan, it costs more.", []),
        ("Following the upgrade, restart the node.", []),
        ("Nothing changes.", []),
        ("- Getting started", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words
