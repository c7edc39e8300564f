import pytest

from tests.support.words import fixed, flagged

RULE = "trailing-condition"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Stop the job if it hangs.", ["if"]),
        ("Set `debug` to true when you need logs.", ["when"]),
        ("Install updates if needed.", ["if"]),
        ("To be safe, do not merge unless the tests pass.", ["unless"]),
        ("Note: contact @ops if the page fails.", ["if"]),
        ("It is slow, so use the cache when you can.", ["when"]),
        ("You must restart it if the port changes.", ["if"]),
        ("Be sure to save the file if you edit it.", ["if"]),
        ("If it hangs, stop the job.", []),
        ("Check if the port is open.", []),
        ("Run it to see if it works.", []),
        ("The job stops if the disk is full.", []),
        ("Log files grow when tracing is on.", []),
        ("Note that it fails if the path is long.", []),
        ("Keep the key even if it expires.", []),
        ("Set a timer to delete entries when they expire.", []),
        ("Fix the crash when the list is empty.", []),
        ("Can you stop it if it hangs?", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Clear the cache if the build fails.", "If the build fails, clear the cache."),
        ("Please use `-v` when `make` stops.", "When `make` stops, please use `-v`."),
        ("Do not merge the branch unless the tests pass.", "Unless the tests pass, do not merge the branch."),
        ("- Run this command if you need logs:", "- If you need logs, run this command:"),
        ("Read the [guide](a.md) and nothing else if needed.", "If needed, read the [guide](a.md) and nothing else."),
    ],
)
def test_unsafe_fixes(text, result):
    assert fixed(RULE, text) == text
    assert fixed(RULE, text, unsafe=True) == result


@pytest.mark.parametrize(
    "text",
    [
        "Delete the file if it is empty.",
        "Use the flag only if the build fails.",
        "Stop the job and clear the cache if the build fails.",
        "Clear the cache if the build fails, which is rare.",
        "**Clear the cache** if the build fails.",
        "Clear the [cache if the build](a.md) fails.",
    ],
)
def test_findings_that_no_fix_can_repair(text):
    assert flagged(RULE, text)
    assert fixed(RULE, text, unsafe=True) == text


def test_the_subject_of_a_commit_is_no_instruction():
    assert flagged(RULE, "Raise an error if the file is empty\n", "COMMIT_EDITMSG") == []
