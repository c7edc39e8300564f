import pytest

from tests.support.words import fixed, flagged

RULE = "perfect-tense"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The job has\nfinished.", ["has finished"]),
        ("We've not yet seen it.", ["We've not yet seen"]),
        ("It's been moved.", ["It's been moved"]),
        ("Have you tried the new build?", ["Have you tried"]),
        ("It must have failed.", ["have failed"]),
        ("The tool has had no release.", ["has had"]),
        ("They have since tightened the limits.", ["have since tightened"]),
        ("ive sent the logs", ["ive sent"]),
        ("You have to wait.", []),
        ("The plan has limited space.", []),
        ("It has built-in retries.", []),
        ("The fund has unrealized gains.", []),
        ("Have the owner check it.", []),
        ("It's called twice.", []),
        ("The node's failed disk is gone.", []),
        ("I'd put it last.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("The team has written a guide.", "The team wrote a guide."),
        ("We have\nalready removed it.", "We\nalready removed it."),
        ("The flags have been renamed.", "The flags were renamed."),
        ("Once you have installed it, log in.", "Once you install it, log in."),
        ("It returns after the queue has drained.", "It returns after the queue drains."),
        ("It is called once every pool has been closed.", "It is called once every pool is closed."),
    ],
)
def test_unsafe_fixes(text, result):
    assert fixed(RULE, text) == text
    assert fixed(RULE, text, unsafe=True) == result


@pytest.mark.parametrize(
    "text",
    [
        "It has worked since March.",
        "The job has not finished yet.",
        "The node has been idle for two hours.",
        "It must have failed.",
        "Has it finished?",
        "It has written the file and begun the upload.",
    ],
)
def test_findings_that_no_fix_can_repair(text):
    assert flagged(RULE, text)
    assert fixed(RULE, text, unsafe=True) == text
