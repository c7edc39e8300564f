"""What the editor shows, through the real server."""

import pytest
from markdown_it import MarkdownIt

from tests.support.command import ROOT, bare_environment, plainly
from tests.support.data_files import HOLDERS
from tests.support.editing import Tab, start_editor
from tests.support.notebooks import notebook
from tests.support.repository import git, save

CONTRACTION = ("contraction", "doesn't")
TEXT = "The job doesn't stop.\n"


def test_the_findings_are_those_of_lint(open_tab):
    runbook = ROOT / "examples/runbook.md"
    expected = plainly("lint", "--json", runbook).json["findings"]

    shown = open_tab("runbook.md", runbook.read_text()).diagnostics

    assert len(expected) > 5
    assert [(one["code"], one["severity"], one["message"], one["range"]["start"]) for one in shown] == [
        (
            one["rule"],
            {"error": 1, "warning": 2}[one["severity"]],
            one["message"],
            {"line": one["line"] - 1, "character": one["column"] - 1},
        )
        for one in expected
    ]


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("a.md", "", "The job doesn't stop, `can't`.\n"),
        ("a.mdx", "", "The job doesn't stop. {can't}\n"),
        ("a.rst", "", "The job doesn't stop, ``can't``.\n"),
        ("a.html", "", "<p>The job doesn't stop, <code>can't</code>.</p>\n"),
        ("a.txt", "", TEXT),
        ("a.py", "", "a = \"It can't stop.\"  # The job doesn't stop.\n"),
        ("a.ts", "", "let a = \"It can't stop.\"; // The job doesn't stop.\n"),
        (".git/COMMIT_EDITMSG", "", "Stop the job\n\nThe job doesn't stop.\n# It can't stop.\n"),
        (".git/COMMIT_EDITMSG", "", "Stop the job\n\nThe job doesn't stop.\n; It can't stop.\n;\n; On branch a\n"),
        ("with space é.MD", "", TEXT),
        ("NOTES", "markdown", "The job doesn't stop, `can't`.\n"),
        ("untitled:Untitled-1", "plaintext", TEXT),
        ("untitled:Untitled-2", "markdown", TEXT),
        ("a.ipynb", "json", notebook(("markdown", TEXT), ("code", "# It can't stop."))),
        ("a.json", "json", HOLDERS["json"].write(TEXT)),
        ("a.yaml", "yaml", HOLDERS["folded"].write(TEXT)),
        ("vscode-scm:git/scm0/input", "scminput", "Stop the job\n\nThe job doesn't stop."),
    ],
)
def test_each_format(open_tab, name, language, text):
    git("init")
    assert open_tab(name, text, language).found == [CONTRACTION]


@pytest.mark.parametrize("name", ["a.log", "a.json", "a.lua", "Makefile", "node_modules/a/a.md", "LICENSE.md"])
def test_what_a_folder_run_leaves_out_gets_nothing(open_tab, name):
    git("init")
    tab = open_tab(name, TEXT)
    assert (tab.found, tab.actions("doesn't"), tab.hover("doesn't")) == ([], {}, None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_positions_count_utf_16_and_only_the_line_ends_of_the_protocol(open_tab, start, line_end):
    text = "The `𝒳😀` job doesn't stop.\n\nThe page\fends, and the\u2028`😀` job can't stop.\n"
    tab = open_tab("a.md", start + text.replace("\n", line_end))
    assert tab.found == [CONTRACTION, ("contraction", "can't")]

    assert tab.replace("can't", "`🚀` won't") == [CONTRACTION, ("contraction", "won't")]
    tab.take(tab.actions("won't")["Apply all safe fixes"])
    fixed = text.replace("doesn't", "does not").replace("can't", "`🚀` will not")
    assert (tab.text, tab.found) == (start + fixed.replace("\n", line_end), [])


def test_findings_follow_the_typing_and_go_with_the_tab(open_tab, editor):
    tab = open_tab("a.md", "The job stops.")
    assert tab.found == []
    assert tab.replace("stops", "doesn't stop") == [CONTRACTION]
    assert tab.replace("The job", "# Jobs\n\nThe job") == [CONTRACTION]
    tab.close()
    assert editor.diagnostics(tab.uri) == []


def test_a_burst_of_edits_ends_with_the_findings_of_the_last_one(open_tab, editor):
    tab = open_tab("a.md", "")
    for version, letter in enumerate(TEXT, 2):
        change = {"range": {key: {"line": 0, "character": version - 2} for key in ["start", "end"]}, "text": letter}
        document = {"uri": tab.uri, "version": version}
        editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
    tab.text, tab.version = TEXT, version
    assert tab.update() == [CONTRACTION]


def test_the_settings_the_overrides_and_the_excludes_of_the_project_hold(open_tab, project):
    settings = 'exclude = ["old/"]\n[[overrides]]\npaths = ["blog/"]\nrules = { contraction = "warning" }\n'
    (project / "plainly.toml").write_text(settings)

    def levels(name):
        return [one["severity"] for one in open_tab(name, TEXT).diagnostics]

    assert (levels("docs/a.md"), levels("blog/a.md"), levels("old/a.md")) == ([1], [2], [])


def test_the_workspace_decides_as_the_working_folder_of_lint_does(project):
    for folder in ("pkg", "clone/.git"):
        (project / folder).mkdir(parents=True)
    for folder in ("pkg", "clone"):
        (project / folder / "plainly.toml").write_text('rules.contraction = "off"\n')
    with start_editor(project, bare_environment()) as editor:
        inner, clone = (Tab(editor, (project / name).as_uri(), TEXT) for name in ("pkg/a.md", "clone/a.md"))
        assert (inner.found, clone.found) == ([], [])

        (project / "plainly.toml").write_text("")
        assert inner.update() == [CONTRACTION]
        assert clone.replace("job", "task") == []
    assert plainly("lint", "--stdin-filename", "pkg/a.md", stdin=TEXT).code == 1


def test_the_baseline_hides_old_findings_as_soon_as_it_exists(open_tab, project):
    (project / "a.md").write_text(TEXT)
    tab = open_tab("a.md", TEXT)
    assert tab.found == [CONTRACTION]
    plainly("baseline")
    assert tab.update() == []
    assert tab.replace("The job", "It can't wait.\n\nThe job") == [("contraction", "can't")]
    tab.take(tab.actions("can't")["Apply all safe fixes"])
    assert tab.text == f"It cannot wait.\n\n{TEXT}"


def test_a_change_of_the_settings_needs_no_restart_and_no_keystroke(open_tab, project):
    settings, base, words = project / "plainly.toml", project / "base.toml", project / "words.txt"
    tab = open_tab("a.md", TEXT)

    base.write_text('rules.contraction = "off"\nwords.unapproved-file = "words.txt"\n')
    words.write_text("job = task\n")
    settings.write_text('extends = "base.toml"\n')
    assert tab.update() == [("unapproved-word", "job")]

    words.write_text("stop = end\n")
    assert tab.update() == [("unapproved-word", "stop")]

    base.write_text("rules = [")
    tab.update()
    (failure,) = tab.diagnostics
    assert "This text is not checked" in failure["message"] and "base.toml" in failure["message"]
    assert tab.actions("doesn't") == {}

    base.write_text("")
    assert tab.update() == [CONTRACTION]


@pytest.mark.parametrize(("bad", "cause"), [("\0", "NUL bytes"), ("\ud83d", "not UTF-8"), ("word " * 5000, "limit")])
def test_a_text_that_cannot_be_checked_says_why_until_it_is_mended(open_tab, bad, cause):
    tab = open_tab("a.md", TEXT)
    tab.replace("job", f"{bad} job")
    assert [cause in one["message"] for one in tab.diagnostics] == [True]
    assert tab.replace(f"{bad} ", "") == [CONTRACTION]


def test_hover_explains_the_rule(open_tab):
    rule = plainly("explain", "contraction", "--format", "json").json
    tab = open_tab("a.md", TEXT)
    assert all(rule[part] in tab.hover("n't") for part in ("id", "summary", "reason", "bad", "good"))
    assert tab.hover("stop") is None


def test_the_words_of_a_team_stay_text_in_the_hover(open_tab, project):
    words = "See ![a](https://example.com/a.png) and <b>this</b>."
    rule = f'[[custom-rules]]\nid = "no-job"\npattern = "job"\nmessage = "{words}"\n'
    (project / "plainly.toml").write_text(rule)
    page = MarkdownIt().render(open_tab("a.md", TEXT).hover("job"))
    assert "![a](https://example.com/a.png" in page and "&lt;b&gt;this" in page
    assert "<img" not in page and "<b>" not in page


def test_a_cell_has_the_settings_of_its_notebook_and_only_markdown_is_prose(open_tab, project):
    save({"plainly.toml": 'exclude = ["old.ipynb"]\n'})
    cells = [("a.ipynb#1", "markdown"), ("a.ipynb#2", "python"), ("old.ipynb#1", "markdown")]
    found = [open_tab(f"vscode-notebook-cell:{project}/{name}", TEXT, language).found for name, language in cells]
    assert found == [[CONTRACTION], [], []]
