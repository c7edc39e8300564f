import pytest

from tests.support.words import flagged

RULE = "noun-cluster"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Raise the message queue consumer group limit.", ["message queue consumer group limit"]),
        ("The request body size limit is low.", ["request body size limit"]),
        ("Raise the consumer group limit.", []),
        ("The Acme Cloud Storage Gateway is slow.", []),
        ("The build server stores log files.", []),
        ("Read the command-line option list.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words
