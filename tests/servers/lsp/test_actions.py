"""Fixes, suppression and the glossary, through the real server."""

import pytest

from tests.support.command import ROOT, bare_environment, plainly
from tests.support.editing import Tab, start_editor

TEXT = "The job doesn't stop.\n\nThe worker can't wait.\n\nThe lock is free.\n"


def test_one_fix_changes_only_its_own_words(open_tab, editor):
    tab = open_tab("a.md", TEXT)
    action = tab.actions("can't")['Replace "can\'t" with "cannot"']
    assert (action["isPreferred"], action["diagnostics"]) == (True, tab.diagnostics[1:])
    assert tab.take(action) == [("contraction", "doesn't")]
    assert tab.text == TEXT.replace("can't", "cannot")


@pytest.mark.parametrize(
    ("words", "title"), [("You'll", 'Replace "You\'ll" with "You will"'), ("**", 'Replace "**very**" with "very"')]
)
def test_the_title_of_a_fix_has_whole_words(open_tab, words, title):
    tab = open_tab("a.md", "You'll see that the start is **very** slow.\n")
    assert title in tab.actions(tab.range_of(words))


def test_a_fix_that_can_change_the_meaning_says_so(open_tab):
    tab = open_tab("a.md", "Restart the job if the queue of the worker is full.\n")
    action = tab.actions("if")["Fix trailing-condition (check the meaning)"]
    assert not action["isPreferred"]
    assert "Apply all safe fixes" not in tab.actions("if")
    tab.take(action)
    assert tab.text == "If the queue of the worker is full, restart the job.\n"


def test_the_fixes_of_a_save_are_those_of_the_command(open_tab):
    text = (ROOT / "examples/runbook.md").read_text()
    tab = open_tab("a.md", text)
    (action,) = tab.actions("#", only=["source.fixAll"], triggerKind=2).values()
    assert action["kind"] == "source.fixAll.plainly"
    tab.take(action)
    assert tab.text == plainly("fix", "-", stdin=text).out != text


def test_a_good_paragraph_gets_no_bulb(open_tab):
    tab = open_tab("a.md", TEXT)
    assert tab.actions("lock", triggerKind=2) == {}
    assert list(tab.actions("lock", triggerKind=1)) == ["Rewrite this passage with plainly", "Apply all safe fixes"]


def test_an_action_on_an_older_text_is_dropped(open_tab, editor):
    tab = open_tab("a.md", TEXT)
    action = tab.actions("can't")['Replace "can\'t" with "cannot"']
    tab.replace("The job", "One job")
    assert "edit" not in editor.request("codeAction/resolve", action)["result"]
    assert "changed in the meantime" in tab.message()


def test_suppress_here_leaves_the_other_findings(open_tab):
    tab = open_tab("a.md", TEXT)
    assert tab.take(tab.actions("can't")["Suppress contraction here"]) == [("contraction", "doesn't")]
    assert tab.text == TEXT.replace("The worker", "<!-- plainly-disable-next-line contraction -->\nThe worker")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("plainly.toml", None, 'version = 1\n\n[words]\nglossary = ["leverage"]\n'),
        (
            "plainly.toml",
            '[words]\r\nglossary = ["a"] # Ours.\r\n',
            '[words]\r\nglossary = ["a", "leverage"] # Ours.\r\n',
        ),
        ("pyproject.toml", "[tool.plainly]\n", '[tool.plainly.words]\nglossary = ["leverage"]\n'),
    ],
)
def test_a_word_goes_into_the_glossary_of_the_project(open_tab, project, name, old, new):
    if old:
        (project / name).write_bytes(old.encode())
    tab, other = (open_tab(page, "We leverage the cache.\n") for page in ("a.md", "b.md"))
    tab.take(tab.actions("leverage")['Add "leverage" to the glossary'])
    assert name in tab.message()
    assert (tab.update(), other.update()) == ([], [])
    assert (project / name).read_bytes().decode().endswith(new)


def test_only_a_rule_that_obeys_the_glossary_offers_it(open_tab):
    assert not any("glossary" in title for title in open_tab("a.md", "The job waits; it stops.\n").actions(";"))


def test_an_editor_with_few_abilities_gets_whole_edits(project):
    with start_editor(project, bare_environment(), "--select", "contraction", "--stdio", capabilities={}) as editor:
        tab = Tab(editor, (project / "a.md").as_uri(), TEXT)
        action = tab.actions("can't")['Replace "can\'t" with "cannot"']
        assert list(action["edit"]) == ["changes"]
        tab.take(action)
    assert tab.text == TEXT.replace("can't", "cannot")
