import pytest

from tests.support.words import fixed, flagged

RULE = "contraction"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It doesn't run and we’re late.", ["doesn't", "we're"]),
        ("I'm sure that they've left, and you'll see why.", ["I'm", "they've", "you'll"]),
        ("It's here, so let's go.", ["It's", "let's"]),
        ("You shouldn't've done that.", ["shouldn't've"]),
        ("The disk's full.", ["disk's"]),
        ("The job's been stuck for hours.", ["job's"]),
        ("Nobody's using the old port.", ["Nobody's"]),
        ("The flag's not set.", ["flag's"]),
        ("`make`'ll rebuild it.", ["`make`'ll"]),
        ("The node's disk and the users' files are safe.", []),
        ("One's key expires at six o'clock, says O'Brien.", []),
        ("The job's remaining steps run later.", []),
        ("The tool's built-in help lists the do's and don'ts.", []),
        ("The key is Anna's.", []),
        ("The two masks are OR'd together.", []),
        ("The WHO's advice is short.", []),
        ("The service's on-call engineer answers first.", []),
        ("The user's not-null fields stay.", []),
        ("Keep the 'safe' mode and the \"don't ask\" option.", []),
    ],
)
def test_findings(text, words):
    assert flagged(RULE, text) == words


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("It can't start, won't stop and mustn't wait.", "It cannot start, will not stop and must not wait."),
        ("Can't connect.", "Cannot connect."),
        ("DON'T STOP. WE'RE CLOSE. I'm here.", "DO NOT STOP. WE ARE CLOSE. I am here."),
        ("We’ll call if they’ve left.", "We will call if they have left."),
        ("What if it doesn't start?", "What if it does not start?"),
        ("What happens when the daemon doesn't answer?", "What happens when the daemon does not answer?"),
        ("If it fails, don't retry.", "If it fails, do not retry."),
        ("It **isn't** ready.", "It **is not** ready."),
        ("The job isn't done, is it?", "The job is not done, is it?"),
    ],
)
def test_safe_fixes(text, result):
    assert fixed(RULE, text) == result


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("It's slow, and there's no cache.", "It is slow, and there is no cache."),
        ("It's been removed.", "It has been removed."),
        ("It's stored on disk.", "It is stored on disk."),
        ("She's written the guide.", "She has written the guide."),
        ("Let's try again.", "Let us try again."),
        ("You'd better wait.", "You had better wait."),
        ("They'd finished the upload.", "They had finished the upload."),
        ("I'd prefer a flag.", "I would prefer a flag."),
    ],
)
def test_unsafe_fixes(text, result):
    assert fixed(RULE, text) == text
    assert fixed(RULE, text, unsafe=True) == result


@pytest.mark.parametrize(
    "text",
    [
        "Isn't the port open?",
        "Why doesn't the job start?",
        "Why can't I log in",
        "Which files doesn't the tool read?",
        "So can't the proxy do it?",
        "It works, doesn't it?",
        "It works, doesn't it.",
        "So I am next, aren't I?",
        "It ain't broken.",
        "It do**esn't** run.",
        "It's stopped.",
        "They'd set the timer.",
        "What's it do?",
        "The flag let's you skip tests.",
    ],
)
def test_findings_that_no_fix_can_repair(text):
    assert flagged(RULE, text)
    assert fixed(RULE, text, unsafe=True) == text
