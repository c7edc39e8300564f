"""The manual shows only what the product does."""

import re
import shutil
from xml.etree import ElementTree

import pytest

from scripts.readme_picture import PICTURE, picture
from tests.support.command import ROOT, plainly
from tests.support.manual import fences, tokens
from tests.support.repository import commit, git

README = ROOT / "README.md"
PAGES = [README, ROOT / "evals/README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    found = tokens(page)
    titles = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def commands(page):
    """The arguments of each `plainly` command in a code span or a shell block."""
    spans = [token.content for token in tokens(page) if token.type == "code_inline"]
    lines = [line for fence in fences(page, "sh") for line in fence.replace("\\\n", "").splitlines()]
    return [text.partition(" #")[0].split()[1:] for text in spans + lines if text.startswith("plainly ")]


@each_page
def test_each_link_has_its_target(page):
    links = [token.attrGet("href") or token.attrGet("src") for token in tokens(page)]
    for link in (link for link in links if link and "://" not in link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_each_page():
    listed = {token.attrGet("href") for token in tokens(README)}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= listed


@each_page
def test_each_command_and_option_exists(page):
    for arguments in commands(page):
        # An option could take "--help" for its value, and then the command would run.
        names = [arguments[0], *(word for word in arguments[1:2] if not word.startswith("-"))]
        command, subcommand = (plainly(*names[:depth], "--help") for depth in (1, 2))
        assert command.code == 0, arguments
        for option in (word.partition("=")[0] for word in arguments[1:] if re.match(r"--\w", word)):
            assert re.search(rf"{option}\b", command.out + subcommand.out), arguments


@each_page
def test_each_settings_example_loads(page, project):
    for example in fences(page, "toml"):
        is_pyproject = "[tool.plainly" in example
        file = project / ("pyproject.toml" if is_pyproject else "example.toml")
        file.write_text(example, encoding="utf-8")
        outcome = plainly("config", "--config", file)
        assert outcome.code == 0, outcome.err


@pytest.mark.parametrize("example", fences(ROOT / "docs/python-api.md", "python"))
def test_the_python_examples_hold(example, project):
    assert "assert" in example
    exec(example, {})


def test_the_before_and_after_is_real(monkeypatch):
    monkeypatch.chdir(ROOT)
    (shown,) = fences(README, "diff")
    assert shown in plainly("rewrite", "examples/runbook.md", "--writer", "builtin").out


def test_the_picture_is_current():
    def words(svg):
        return "".join(text.text or "" for text in ElementTree.fromstring(svg).iterfind(".//{*}text")).split()

    assert words(PICTURE.read_text(encoding="utf-8")) == words(picture()), "run: python scripts/readme_picture.py"


def test_the_commands_of_the_readme_work_in_a_project(project, home, monkeypatch):
    monkeypatch.setenv("PLAINLY_WRITER_NAME", "builtin")
    git("init")
    commit({})
    for name in ("runbook.md", "OLD", "NEW"):
        shutil.copy(ROOT / "examples/runbook.md", name)

    codes = {" ".join(arguments): plainly(*arguments).code for arguments in commands(README)}

    assert codes == {
        "lint": 1,
        "fix --write": 1,
        "rewrite --diff": 0,
        "guard OLD NEW": 0,
        "baseline": 0,
        "install git": 0,
        "install claude-code": 0,
    }
    assert plainly("lint").code == 0
    assert (project / ".git/hooks/commit-msg").exists()
    assert list(home.glob(".claude/**/plugin.json"))
