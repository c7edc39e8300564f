import pytest

from tests.support.words import fixed, flagged

RULE = "semicolon"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It reads; it writes; it stops.", [";", ";"]),
        ('End it with `;` or ";" here.', []),
        ("TL;DR: it works ;)", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("The cache is warm; the first call is fast.", "The cache is warm. The first call is fast."),
        ("Stop the job;\nrestart it later.", "Stop the job.\nRestart it later."),
        ("The key is optional; `id` is not.", "The key is optional. `id` is not."),
        ("It is fast; **the** disk is idle.", "It is fast. **The** disk is idle."),
        ("If it exists, we read it; otherwise, we create it.", "If it exists, we read it. Otherwise, we create it."),
    ],
)
def test_unsafe_fixes(text, result):
    assert fixed(RULE, text) == text
    assert fixed(RULE, text, unsafe=True) == result


@pytest.mark.parametrize(
    "text",
    [
        "It has two parts: a reader, which is fast; and a writer.",
        "The default is five; zero for no limit.",
        "It retries (the limit is five; you can raise it) on each error.",
        "If it fails, the job stops; the log shows the cause.",
        "The lock is held; npm waits for it.",
        "It reads the file; and it writes the log.",
    ],
)
def test_findings_that_no_fix_can_repair(text):
    assert flagged(RULE, text)
    assert fixed(RULE, text, unsafe=True) == text
