import pytest

from tests.support.words import fixed, flagged

RULE = "banned-modal"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("You should wait, as it could fail or would hang.", ["should", "could", "would"]),
        ("It shouldn't fail, but it might've.", ["shouldn't", "might've"]),
        ("May I retry?", ["May"]),
        ("May contain stale rows.", ["May"]),
        ("May fail on Windows.", ["May"]),
        ("The value you pass in may be empty.", ["may"]),
        ("This WOULD break.", ["WOULD"]),
        ("It ships in May, or on May 3.", []),
        ("May 2031 is the deadline.", []),
        ("May Okoro leads the team.", []),
        ("May is the busiest month.", []),
        ("It shipped in may 2019.", []),
        ("They pushed with all their might.", []),
        ("Clients SHOULD retry and MAY wait.", []),
        ("A would-be user met the mayor.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("The call may time out.", "The call can time out."),
        ("The list might also be empty.", "The list can also be empty."),
    ],
)
def test_unsafe_fixes(text, result):
    assert fixed(RULE, text) == text
    assert fixed(RULE, text, unsafe=True) == result


@pytest.mark.parametrize(
    "text",
    [
        "The file may not exist.",
        "It might never finish.",
        "The node may have crashed.",
        "It may or may not work.",
        "You may want to wait.",
        "You might need a token.",
        "The job may be running.",
        "It may be slow, but it works.",
        "May I retry?",
        "You should wait.",
    ],
)
def test_findings_that_no_fix_can_repair(text):
    assert flagged(RULE, text)
    assert fixed(RULE, text, unsafe=True) == text


def test_an_option_flags_the_key_words_of_rfc_2119():
    text = "Clients SHOULD retry and MAY wait until MAY 2031."
    assert flagged(RULE, text, check={"rfc-2119": True}) == ["SHOULD", "MAY"]
    assert fixed(RULE, text, unsafe=True, check={"rfc-2119": True}) == text
