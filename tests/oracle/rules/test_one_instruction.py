import pytest

from tests.support.words import flagged

RULE = "one-instruction"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Open the file and add the key.", ["add"]),
        ("Stop the job, clear the cache, then start it again.", ["clear"]),
        ("Save the file; close the editor.", ["close"]),
        ("Open the file and the folder.", []),
        ("Press and hold the button.", []),
        ("Hold the lever and turn the key at the same time.", []),
        ("Restart the job or wait for the timeout.", []),
        ("It opens the file and adds the key.", []),
        ("Use it to read files and write logs.", []),
        ("Check the basics: verify the port.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words
