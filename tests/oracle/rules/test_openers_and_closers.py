"""A row has the text, the number of findings and the safe fix."""

import pytest

from tests.support.words import fixed, flagged

SAME = None


@pytest.mark.parametrize(
    ("text", "count", "repaired"),
    [
        ("Great question! The port is 80.\n", 1, "The port is 80.\n"),
        ("Sure! Happy to help. The port is 80.", 2, "The port is 80."),
        ("Sure, great question!\n\n\n- one\n- two\n", 1, "- one\n- two\n"),
        ("\ufeffCertainly!\r\n\r\nThe port is 80.\r\n", 1, "\ufeffThe port is 80.\r\n"),
        ("# Ports\n\nGood question.\n`a` is open.\n", 1, "# Ports\n\n`a` is open.\n"),
        ("You’re absolutely right. **Note:** it is open.", 1, "**Note:** it is open."),
        ("Sure, the port is 80.", 1, SAME),
        ("Great question: which port is open?", 1, SAME),
        ("Of course!", 1, SAME),
        ("**Great question!** The port is 80.", 1, SAME),
        ("Great care is necessary.", 0, SAME),
        ("Absolutely no data leaves the host.", 0, SAME),
        ("The port is 80. Great question!", 0, SAME),
        ("- Excellent\n- Poor\n", 0, SAME),
    ],
)
def test_filler_opener(text, count, repaired):
    assert len(flagged("filler-opener", text)) == count
    assert fixed("filler-opener", text) == (repaired or text)


@pytest.mark.parametrize(
    ("text", "count", "repaired"),
    [
        ("The port is 80. I hope this helps.\n", 1, "The port is 80.\n"),
        ("The port is 80. Hope that helps! 😊", 1, "The port is 80."),
        ("The port is 80.\n\nI hope this helps!\n", 1, "The port is 80.\n"),
        ("The port is 80.\r\n\r\nHappy coding!\r\n", 1, "The port is 80.\r\n"),
        ("It is open.\n\nHope this helps! Let me know if you have any other questions.\n", 2, "It is open.\n"),
        ("It is open.\n\nGood luck!\n\nFeel free to ask if you need more details.", 2, "It is open."),
        ("Run this:\n\n```sh\nmake\n```\n\nI hope this helps.\n", 1, "Run this:\n\n```sh\nmake\n```\n"),
        ("It is open. If you have any questions, let me know.", 1, "It is open."),
        ("It is open. Let me know if you need port 443.", 1, SAME),
        ("It is open. Let me know if you want `debug` on.", 1, SAME),
        ("It is open. I hope this helps, and restart the server first.", 1, SAME),
        ("I hope this helps.", 1, SAME),
        ("It is open. Let me know if the build fails.", 0, SAME),
        ("It is open. Feel free to ask in the forum.", 0, SAME),
        ("It is open. We hope this helps people who use proxies.", 0, SAME),
        ("I hope this helps.\n\nThe port is 80.", 0, SAME),
    ],
)
def test_hollow_closer(text, count, repaired):
    assert len(flagged("hollow-closer", text)) == count
    assert fixed("hollow-closer", text) == (repaired or text)


def test_a_comment_keeps_its_markers():
    assert fixed("hollow-closer", "# It sorts.\n# I hope this helps.\nx = 1\n", "a.py") == "# It sorts.\nx = 1\n"
    alone = "# It sorts.\nx = 1\n# I hope this helps.\n"
    assert fixed("hollow-closer", alone, "a.py") == alone


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("filler-opener", "## Can I use it offline?\n\nAbsolutely. The model is on your disk.\n"),
        ("filler-opener", "Sure! Only on Linux, though.\n"),
        ("hollow-closer", "It is free.\n\n## Questions\n\nIf you have any questions, feel free to reach out.\n"),
        ("hollow-closer", "The bot ends each chat with this line:\n\nLet me know if you have any questions.\n"),
    ],
)
def test_a_sentence_that_the_text_around_it_needs_gets_no_fix(rule, text):
    assert flagged(rule, text)
    assert fixed(rule, text) == text
