import pytest

import plainly as api
from plainly.gates.events import Shell, Start, Stop, Write
from tests.gates.conftest import Gates
from tests.support.command import plainly
from tests.support.repository import git

ORDINARY = "You shouldn't restart it if the job has finished; it's being checked.\n"
SLOP = "Retries are the beating heart of the system — the quiet engine that keeps everything humming. 🚀\n"


def levels(text, **settings):
    loaded = api.load_settings(".", {"profile": "plain", **settings})
    return [(finding.rule, finding.severity) for finding in api.lint(text, settings=loaded)]


def sentence(words):
    return f"The {' '.join(f'disk{chr(97 + index % 26)}' for index in range(words - 1))}."


@pytest.mark.parametrize(
    ("text", "settings", "found"),
    [
        (ORDINARY, {}, []),
        (SLOP, {}, [("flourish", "error")] * 3 + [("emoji", "error")]),
        ("We utilize it.", {}, [("slop-word", "error")]),
        ("Simply run it.", {}, [("slop-word", "warning")]),
        ("Simply run it.", {"rules.slop-word": "error"}, [("slop-word", "error")]),
        ("- 🚀 Fast starts", {}, [("emoji", "warning")]),
        (sentence(35), {}, []),
        (sentence(54), {}, [("long-sentence", "warning")]),
        (sentence(55), {}, [("long-sentence", "error")]),
        (f"{sentence(30)[:-1]}: {sentence(30).lower()}", {}, [("long-sentence", "warning")]),
        (f"We thank {', '.join(['Ada King'] * 30)}.", {}, [("long-sentence", "warning")]),
        (f"We thank {'Ada King ' * 30}too.", {}, [("long-sentence", "warning")]),
        (sentence(31), {"limits.sentence-words": 30}, [("long-sentence", "error")]),
        (sentence(31), {"limits.sentence-words": 30, "rules.long-sentence": "off"}, []),
        ("It runs. " * 9, {}, [("long-paragraph", "warning")]),
        ("It runs. " * 4, {"limits.paragraph-sentences": 3}, [("long-paragraph", "error")]),
        (
            "It runs.\n\n" * 60 + "We utilize it.\n\nIt is a synergy.",
            {},
            [("slop-word", "error"), ("slop-word", "warning")],
        ),
        ("It isn't about speed. It's about trust.", {}, [("not-just", "error")]),
        ("The token is checked by the gateway.", {}, [("passive-voice", "warning")]),
        ("The server must be restarted.", {}, [("passive-voice", "warning")]),
        ("The token is checked at the start.", {}, []),
        ("The rows are sorted by name, and the count is raised by one.", {}, []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_it_blocks(project, text, settings, found):
    assert levels(text, **settings) == found


@pytest.mark.parametrize(
    ("habits", "level"),
    [
        ("It is a minefield.", "warning"),
        ("It is a minefield and a quagmire.", "error"),
        ("It is a minefield.\n\n" * 3, "error"),
    ],
)
def test_a_habit_blocks_only_where_it_is_one(project, habits, level):
    assert set(levels("The job reads the queue.\n\n" * 130 + habits)) == {("flourish", level)}


@pytest.mark.parametrize(
    ("name", "level"), [("CHANGELOG.md", "warning"), ("release-2.0.rst", "warning"), ("releases.md", "error")]
)
def test_the_notes_of_a_release_only_get_warnings(project, name, level):
    settings = api.load_settings(".", {"profile": "plain", "words.terms.Github": "GitHub"})
    assert [one.severity for one in api.lint("We utilize Github.", name, settings=settings)] == [level, "error"]


def test_the_new_rules_only_warn_in_the_default_profile():
    assert {finding.severity for finding in api.lint(SLOP)} == {"warning"}


def test_it_holds_for_files_commits_and_replies(project):
    gates = Gates(project)
    gates.configure('profile = "plain"')
    card = gates(Start()).context
    assert "drum roll" in card and "semicolon" not in card
    assert not gates(Write(project / "a.md", ORDINARY)).denial
    assert "(flourish)" in gates(Write(project / "a.md", SLOP)).denial
    assert not gates(Shell('git commit -m Wait -m "It has finished; we wait."', project)).denial
    assert "(flourish)" in gates(Shell(f"git commit -m Wait -m '{SLOP}'", project)).denial
    assert gates(Stop("\n".join([ORDINARY] * 5))).status.score.errors == 0
    assert gates(Stop("\n".join([ORDINARY] * 5 + [SLOP]))).status.score.errors == 4


def test_replies_can_keep_their_own_profile(project):
    assert api.load_settings(".", {"profile": "plain", "gates.reply.profile": "chat"}).gates.reply.profile == "chat"


def test_init_counts_the_errors_of_each_profile(project):
    (project / "a.md").write_text("It isn't here; we utilize it.\n")
    shown = plainly("init", stdin="plain\n\n\n\n").out
    assert "The profile `docs` " in shown and "The profile `plain` " in shown
    assert "In this project's 1 file, `docs` gives 3 errors and `plain` gives 1 error." in shown
    assert 'profile = "plain"' in (project / "plainly.toml").read_text()


def test_init_takes_a_profile_with_no_question(project):
    assert plainly("init", "--yes", "--profile", "plain").code == 0
    assert 'profile = "plain"' in (project / "plainly.toml").read_text()


def test_install_offers_both_until_one_is_chosen(project):
    git("init")
    shown = plainly("install", "git").out
    assert "The profile `docs` " in shown and "`plainly config set profile plain`" in shown
    plainly("config", "set", "profile", "plain")
    assert "The profile" not in plainly("install", "git").out
