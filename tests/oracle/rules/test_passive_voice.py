import pytest

from tests.support.words import flagged

RULE = "passive-voice"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The key is checked by the gateway.", ["is checked"]),
        ("It can't be overridden.", ["be overridden"]),
        ("It has been\nrebuilt.", ["been rebuilt"]),
        ("How is the token stored?", ["is the token stored"]),
        ("The job was re-queued.", ["was re-queued"]),
        ("The field is required by the schema.", ["is required"]),
        ("The archive is unpacked first.", ["is unpacked"]),
        ("A key is required.", []),
        ("It is based on TOML.", []),
        ("The option is unused.", []),
        ("There are signed builds.", []),
        ("The port is open.", []),
        ("She's written the guide.", []),
        ("The tool is well-tested.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words
