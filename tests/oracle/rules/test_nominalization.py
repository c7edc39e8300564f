import pytest

from tests.support.words import flagged

RULE = "nominalization"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We performed an analysis of the logs.", ["performed an analysis"]),
        ("Make a decision today.", ["Make a decision"]),
        ("Validation is carried out at startup.", ["Validation is carried"]),
        ("It gives an explanation of each error.", ["gives an explanation"]),
        ("Analyze the logs.", []),
        ("Make a folder for the installation.", []),
        ("Provide a description.", []),
        ("The disk performs well after the upgrade.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words
