"""A control code in a text, a name or a setting never reaches the terminal."""

import json
import re

import pytest

from tests.support.command import plainly
from tests.support.repository import save

CODE = "\x1b]0;x\x07\x1b[2J\x9b\u202e"
PAGE, TEXT = f"a{CODE}\n::error::.md", f"The {CODE} job doesn't wait; it may stop, e.g., for 3{CODE} days.\n"
_QUOTED = json.dumps(f"{CODE}\n::error::")
_OUR_STYLES = re.compile(r"\x1b\[[\d;]+m")


@pytest.fixture(autouse=True)
def terminal(project, monkeypatch):
    """Without colours, click itself removes some codes."""
    monkeypatch.setenv("FORCE_COLOR", "1")
    folder = project / f"work{CODE}"
    folder.mkdir()
    monkeypatch.chdir(folder)
    save({PAGE: TEXT, "new.md": TEXT.replace("3", "4") + f"\nBadges {CODE} are red.\n", f"{PAGE}.json": "{}"})


def assert_stays_text(outcome):
    shown = _OUR_STYLES.sub("", outcome.out + outcome.err)
    assert "internal error" not in shown
    assert re.search(r"\ufffd|\\u001b|\\x1b", shown), "the output does not have the text of the user"
    assert not set(shown) & set("\x1b\x07\x9b\u202e")
    assert "\n::error::" not in shown


@pytest.mark.parametrize(
    "arguments",
    [
        ["fix"],
        ["fix", "--write", ".", f"gone{PAGE}"],
        ["fix", "--format", "json"],
        ["rewrite", "--writer", "builtin"],
        ["rewrite", "--writer", "builtin", "--interactive"],
        ["rewrite", "--writer", "builtin", "--report", f"{PAGE}.html"],
        ["guard", PAGE, "new.md"],
        ["guard", "new.md", PAGE],
        ["guard", "new.md", f"gone{PAGE}"],
        ["start", PAGE],
        ["start", f"{PAGE}.json"],
        ["baseline", ".", f"gone{PAGE}"],
        ["lint", "--merge", f"{PAGE}.json"],
        ["lint", "--config", PAGE],
        ["lint", f"--{PAGE}"],
        ["explain", PAGE],
        ["start", "new.md", "--session", PAGE],
        ["record", "new.md", CODE],
        [CODE],
    ],
    ids=lambda arguments: " ".join(arguments).replace(PAGE, "NAME").replace(CODE, "CODE"),
)
def test_in_a_text_or_a_name(arguments):
    assert_stays_text(plainly(*arguments, stdin="y\n" * 9))


@pytest.mark.parametrize("arguments", [["list"], ["show"], ["show", "--diff"], ["apply"]], ids=" ".join)
def test_in_a_session(arguments):
    plainly("start", PAGE)
    assert_stays_text(plainly("session", *arguments))


@pytest.mark.parametrize("command", ["lint", "config"])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("plainly.toml", f"{_QUOTED} = 1"),
        ("plainly.toml", f"profile = {_QUOTED}"),
        ("plainly.toml", f"words.approved-file = {_QUOTED}"),
        ("plainly.toml", f"profile = {_QUOTED}\n[profiles.{_QUOTED}]\nwriter.name = 'claude'\nfail-on = 'warning'"),
        ("plainly.toml", f"style.guidance = {_QUOTED}\nwords.lists.slop-word.add.job = {_QUOTED}"),
        (".simple-english.json", f"{{{_QUOTED}: 1}}"),
    ],
    ids=["key", "value", "path", "profile", "replacement", "note"],
)
def test_in_the_settings_of_a_project(command, name, settings):
    save({name: settings})
    assert_stays_text(plainly(command))
