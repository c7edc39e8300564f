import pytest

from tests.support.words import fixed, flagged


@pytest.mark.parametrize(
    ("text", "count", "plain"),
    [
        ("It is *really* slow, and __so__ loud.", 2, "It is really slow, and so loud."),
        ("It runs ***very*** often.", 1, "It runs very often."),
        ("It runs **much\nfaster**.", 1, "It runs much\nfaster."),
        ("It is <em>quite</em> a gain.", 1, "It is quite a gain."),
        ("It is **slow**.\r\n", 1, "It is slow.\r\n"),
        ("- The build is **extremely** slow.", 1, "- The build is extremely slow."),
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
    source = 'def cut(text, size=1):\n    """Cut *text* to *size*, and do it **very** fast."""\n'
    assert flagged("emphasis", source, "a.py") == ["very"]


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


@pytest.mark.parametrize("profile", ["docs", "ste"])
@pytest.mark.parametrize(
    "text",
    [
        "A job with no owner is known as an *orphan*.",
        "The **retry budget** limits the load.",
        "- The **soft** limit warns.\n- The **hard** limit stops the job.",
        "- Use **fast** for tests.\n- Use **slow** for releases.",
        "The mode can be *fast* or *very fast*.",
        "`size` - **int**",
        "It returns **bytes**.",
        "The *depth* argument is optional.",
        "Give them the role **Manage billing and invoices**.",
        "**Never** share the key.",
        "**Do not delete the volume of a running node.**",
        "It is <em>not</em> a copy.",
        "The token works **only once**.",
        "This step **permanently erases the disk**.",
        "You must **name each target** here.",
    ],
)
def test_emphasis_with_a_job_stays(text, profile):
    assert flagged("emphasis", text, profile=profile) == []


def test_a_bold_phrase_with_no_clear_job_is_a_finding_with_no_fix():
    text = "The pool brings **large gains in speed** to a busy server."
    assert flagged("emphasis", text) == ["large gains in speed"]
    assert fixed("emphasis", text, unsafe=True) == text


def test_only_the_strict_profile_reports_emphasis_that_can_be_a_contrast():
    text = "It works for *small* files, and it has to *split* the rest."
    assert flagged("emphasis", text) == []
    assert flagged("emphasis", text, profile="ste") == ["small", "split"]
    assert fixed("emphasis", text, unsafe=True, profile="ste") == text
