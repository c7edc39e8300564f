import pytest

from tests.support.words import fixed, flagged


@pytest.mark.parametrize(
    ("text", "count", "plain"),
    [
        ("It runs *once*, and __never__ twice.", 2, "It runs once, and never twice."),
        ("It runs ***once*** a day.", 1, "It runs once a day."),
        ("It runs **only _once_ a day** now.", 1, "It runs only once a day now."),
        ("It runs **only\nonce**.", 1, "It runs only\nonce."),
        (
            "Read **[the guide](a.md)** and [the *old* notes](b.md).",
            2,
            "Read [the guide](a.md) and [the old notes](b.md).",
        ),
        ("Set **`debug`** first.", 1, "Set `debug` first."),
        ("**Never** share the key.", 1, "Never share the key."),
        ("**Do not delete it.** It is the only copy.", 1, "Do not delete it. It is the only copy."),
        ("Click **only** one row.", 1, "Click only one row."),
        ("Do **NOT** click the link.", 1, "Do NOT click the link."),
        ("We prefer **Postgres** here.", 1, "We prefer Postgres here."),
        ("**If the disk of the node is full**, stop.", 1, "If the disk of the node is full, stop."),
        ("It is <em>not</em> a copy.", 1, "It is not a copy."),
        ("It is **slow**.\r\n", 1, "It is slow.\r\n"),
    ],
)
def test_stress_goes(text, count, plain):
    assert len(flagged("emphasis", text)) == count
    assert fixed("emphasis", text) == plain


@pytest.mark.parametrize(
    "text",
    [
        "**Note:** The port is open.",
        "- **Timeout**: five seconds",
        "- [x] **Backups** - done",
        "**Parser** reads the file.",
        "**Before you start**",
        "**Owner:** the team\n**Date:** Monday",
        "Press **Enter**, and then select **Apply all**.",
        "Click on the **next** button.",
        "Go to **Settings** > **Network** > **Proxy**.",
        "Choose **File → Export**.",
        "Under **Advanced**, turn on **Dark mode**.",
        "In the **Name** field, type a name.",
        "Set **Mode** to **Fast**.",
        "The **Retry** button is grey.",
        "Tap *Continue*.",
        "At the prompt, type **help**.",
        "Then hit **OK**.",
        "Press **Ctrl+C**.",
        "The size is 2*3*4 bytes.",
        "It is a **H**yper**T**ext file.",
        "Define __init__ and __repr__ first.",
        "It returns *n* rows.",
        "Call Queue#**push**(item) or Queue.**size** here.",
        'It prints "do *not* stop" twice.',
        "It prints `**a**` and \\*b\\*.",
    ],
)
def test_other_uses_stay(text):
    assert flagged("emphasis", text) == []


def test_a_docstring_can_name_a_parameter_in_italics():
    source = 'def cut(text, size=1):\n    """Cut *text* to *size*, but **never** to zero."""\n'
    assert flagged("emphasis", source, "a.py") == ["never"]


@pytest.mark.parametrize("text", ["See **[1]**(the first).", "It is a\n**- long dash** here."])
def test_a_fix_makes_no_new_markup(text):
    assert fixed("emphasis", text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Replace *name* with the name of your bucket.",
        "Copy *src* to *dst*, and skip files larger than *size*.",
        "Set the state to **on** or **off**.",
        "The idea comes from *Designing Data-Intensive Applications*.",
    ],
)
def test_a_placeholder_a_value_and_a_title_keep_their_marks(text):
    assert flagged("emphasis", text) == []


def test_stress_after_a_preposition_still_goes():
    assert flagged("emphasis", "It works for *small* files, and it has to *delete* the rest.") == ["small", "delete"]
