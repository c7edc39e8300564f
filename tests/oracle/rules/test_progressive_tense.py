import pytest

from tests.support.words import fixed, flagged

RULE = "progressive-tense"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The node is\nstill booting.", ["is still booting"]),
        ("They're not using it.", ["They're not using"]),
        ("Is the daemon running?", ["Is the daemon running"]),
        ("The row is being updated.", ["is being updated"]),
        ("We are going to the office.", ["are going"]),
        ("Users are demanding that it stays.", ["are demanding"]),
        ("im waiting for the build", ["im waiting"]),
        ("The header is missing.", []),
        ("The name is confusing.", []),
        ("We are going to remove it.", []),
        ("The goal is reducing cost.", []),
        ("There are existing users.", []),
        ("These are breaking changes.", []),
        ("It is nothing, or it is a string.", []),
        ("The work is time-consuming.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("If you are installing it by hand, read on.", "If you install it by hand, read on."),
        ("It fails when the proxy is routing the call.", "It fails when the proxy routes the call."),
        ("If it is not responding, restart it.", "If it does not respond, restart it."),
        ("The service is using port 80.", "The service uses port 80."),
    ],
)
def test_unsafe_fixes(text, result):
    assert fixed(RULE, text) == text
    assert fixed(RULE, text, unsafe=True) == result


@pytest.mark.parametrize(
    "text",
    [
        "We are working on a fix.",
        "The daemon must be running.",
        "If the row is being updated, wait.",
        "If you are reading or writing it, take the lock.",
        "The job was running at noon.",
        "Are you using it?",
    ],
)
def test_findings_that_no_fix_can_repair(text):
    assert flagged(RULE, text)
    assert fixed(RULE, text, unsafe=True) == text
