import pytest

from tests.support.words import flagged

RULE = "ing-clause"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It skips the file, leaving a gap.", ["leaving"]),
        ("It keeps a copy, thus avoiding a call.", ["avoiding"]),
        ("Run it again, using the new key.", ["using"]),
        ("It reads JSON, YAML, and TOML, treating them alike.", ["treating"]),
        ("It returns the instance, allowing you to chain calls.", ["allowing"]),
        ("It fails closed, meaning no traffic passes.", ["meaning"]),
        ("It reads all files, including hidden ones.", []),
        ("It covers caching, logging, and tracing.", []),
        ("It helps with reading files, writing logs, and sending mail.", []),
        ("Use it for code, short notes, writing projects, or data.", []),
        ("On Linux, running the script needs root.", []),
        ("After the restart, logging works again.", []),
        ("While it can work, doing so is slow.", []),
        ("If it fails, existing files stay.", []),
        ("It takes a number, string or list.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words
