import pytest

from plainly.meaning import Version, compare
from plainly.meaning.exact import layout_marks
from plainly.oracle.engine import examine
from plainly.oracle.source import Span
from plainly.settings import Settings

DEFAULTS = Settings()


def version(text, path="a.md", settings=DEFAULTS):
    report = examine(text, path, settings)
    return Version(report.document, [block.span for block in report.document.outline.blocks], report.findings)


def messages(old, new, path="a.md", settings=DEFAULTS):
    return [str(breach) for breach in layout_marks.check(version(old, path, settings), version(new, path, settings))]


@pytest.mark.parametrize(
    ("path", "old", "new", "words"),
    [
        ("a.mdx", r"Send \{id\} first.", "Send {id} first.", "escape"),
        ("a.mdx", r"A \{ opens it.", "A { opens it.", "escape"),
        ("a.mdx", r"It takes \<5 ms.", "It takes <5 ms.", "escape"),
        ("a.mdx", "It takes &lt;5 ms.", "It takes <5 ms.", "escape"),
        ("a.md", r"Send \<name\> first.", "Send <name> first.", "escape"),
        ("a.md", r"It is 2\*3\*4.", "It is 2*3*4.", "escape"),
        ("a.md", r"Edit \_\_init\_\_ first.", "Edit __init__ first.", "escape"),
        ("a.md", r"1986\. It was a good year.", "1986. It was a good year.", "escape"),
        ("a.md", r"\# marks a comment.", "# marks a comment.", "escape"),
        ("a.md", "| a |\n|-|\n| on \\| off |", "| a |\n|-|\n| on | off |", "escape"),
        ("a.rst", r"It matches \*a\* too.", "It matches *a* too.", "escape"),
        ("a.html", "<p>Send &lt;name&gt; first.</p>", "<p>Send <name> first.</p>", "escape"),
        ("a.md", "Room 4  \nMain Street", "Room 4\nMain Street", "hard line break"),
        ("a.md", "Room 4  \r\nmain street", "Room 4\r\nmain street", "hard line break"),
        ("a.md", "Room 4\\\nMain Street", "Room 4 Main Street", "hard line break"),
        ("a.md", "Room 4<br>Main Street<br>Leeds", "Room 4<br>Main Street Leeds", "hard line break"),
        ("a.html", "<p>Room 4<BR/>Main Street</p>", "<p>Room 4 Main Street</p>", "hard line break"),
        ("a.rst", "| Room 4\n| Main Street", "Room 4 Main Street", "hard line break"),
        ("a.md", "> [!NOTE]\n> It waits.", "> [!NOTE] It waits.", "line of its own"),
        ("a.md", "Click **Save**.", "Click **Submit**.", 'label "Save"'),
        ("a.md", "Click **Save As**.", "Click **Save as**.", 'label "Save As"'),
        ("a.md", "Click **Save**.", "Click **Save all**.", 'label "Save"'),
        ("a.rst", "Click **Save**.", "Click **Submit**.", 'label "Save"'),
        ("a.html", "<p>Click <b>Save</b>.</p>", "<p>Click <b>Submit</b>.</p>", 'label "Save"'),
        ("a.md", "**Warning:** It stops.", "**Note:** It stops.", 'label "Warning"'),
        ("a.md", "**Owner**: the team.", "**Author**: the team.", 'label "Owner"'),
        ("a.md", "WARNING: It stops.", "It stops.", 'label "WARNING"'),
        ("a.txt", "Note: It stops.", "Danger: It stops.", 'label "Note"'),
        ("a.md", "Click **Save**.", "Click Save.", 'bold of "Save"'),
        ("a.md", "Do **not** stop it.", "Do not stop it.", 'bold of "not"'),
        ("a.md", "Copy *src* to the disk.", "Copy src to the disk.", 'italics of "src"'),
        ("a.md", "It is free.", "It is ~~free~~.", 'struck out "free"'),
        ("a.md", "It is ~~free~~ cheap.", "It is free cheap.", 'marks of "free"'),
    ],
)
def test_a_lost_mark_is_a_breach(path, old, new, words):
    assert any(words in message for message in messages(old, new, path))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"It waits \(at most\) a day\.", "It waits (at most) a day."),
        (r"Set max\_size first.", "Set max_size first."),
        (r"Send \<name\> first.", "Send &lt;name&gt; first."),
        ("Salt &amp; pepper.", "Salt & pepper."),
        ("Room 4  \nMain Street", "Room 4\\\nMain Street"),
        ("It stops.  \nIt starts.", "It stops.\n\nIt starts."),
        ("It stops.\n\nIt starts.", "It stops. It starts."),
        ("> [!NOTE] It is read by us.", "> [!NOTE] We read it."),
        ("When it is done, click **Save\nAs**.", "Click __Save As__ when it is done."),
        ("**Warning:** It stops.", "**Warning**: It stops."),
        ("Note: It stops.", "It stops."),
        ("**Idle** jobs are stopped by the worker.", "The worker stops **idle** jobs."),
        ("It is **very** slow.", "It is very slow."),
        ("**The lock is renewed by the worker.** It waits.", "**The worker renews the lock.** It waits."),
    ],
)
def test_a_faithful_change_passes(old, new):
    assert messages(old, new) == []


def test_stress_can_go_also_where_its_rule_is_off():
    assert messages("It is **very** slow.", "It is very slow.", settings=Settings(rules={"emphasis": "off"})) == []


def test_only_the_sentences_of_the_passage_count():
    old, new = version("Click **Save**.  \nIt is read by us."), version("We read it.")
    last = Span(old.document.source.index("It is"), len(old.document.source))
    assert list(layout_marks.check(Version(old.document, [last]), new)) == []


def test_the_guard_finds_a_lost_mark_where_the_words_are_equal():
    found = compare(version("Room 4  \nMain Street"), version("Room 4\nMain Street"), DEFAULTS)
    assert [breach.kind for breach in found.exact] == ["markup"]
