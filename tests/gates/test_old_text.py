"""Words that the model did not write now never block."""

import pytest

from plainly.gates.events import Hold, Prompt, Shell, Write
from plainly.gates.verdict import Verdict
from tests.support.gate_texts import CLEAN, FAULTY, FIXABLE, FIXED, OTHER_FAULTY
from tests.support.repository import commit, git, save, save_script


@pytest.fixture
def page(project):
    git("init")
    return project / "new.md"


@pytest.mark.parametrize(
    ("name", "old"),
    [
        ("a.md", FAULTY),
        ("a.md", "\ufeff> The cache is warm; the\r\n> server starts fast.\r\n"),
        ("src/é a.py", f"def f():\n    # {FAULTY}"),
        ("a.json", f'{{"help": "First.\\n{FAULTY.strip()}"}}'),
        ("new.md", f"# {FAULTY}"),
    ],
)
def test_text_of_the_work_tree_is_old(gates, page, name, old):
    save({name: old})
    assert gates(Write(page, f"{FAULTY}\n{FAULTY}")) == Verdict()
    assert "has 1 new error:\n- line 3," in gates(Write(page, f"{FAULTY}\n{OTHER_FAULTY}")).denial


def test_accents_and_apostrophes_can_have_another_form(gates, page):
    save({"a.md": "The cafe\u0301’s cache isn’t warm; it starts.\n"})
    assert gates(Write(page, "The caf\xe9's cache isn't warm; it starts.\n")) == Verdict()


def test_text_of_head_is_old_and_gets_no_repair(gates, project, page):
    commit({"docs/a.md": FIXABLE + FAULTY})
    git("rm", "docs/a.md")
    assert (
        gates(Write(page, f"{FAULTY}\n{FIXABLE}\nWe can't go.\n")).repaired.text
        == f"{FAULTY}\n{FIXABLE}\nWe cannot go.\n"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CLEAN, FAULTY),
        ("It is really the only way to start.\n", "It is *really* the only way to start.\n"),
        ("The cache is warm; the server waits.\n", FAULTY),
        (
            "One is here. Two is here. Six is here. Ten is here.\n",
            "One is here. Two is here. Six is here. Ten is here. " * 2,
        ),
    ],
)
def test_old_words_with_a_new_fault_are_new(gates, page, old, new):
    commit({"a.md": old})
    verdict = gates(Write(page, new))
    assert verdict.denial or verdict.repaired


def test_long_text_from_many_files_is_old(gates, page):
    parts = {f"{number}.md": f"The part{number} is warm{number}; it starts{number} fast.\n" for number in range(40)}
    commit(parts)
    assert gates(Write(page, "\n".join(parts.values()))) == Verdict()


def test_ignored_file_and_draft_of_a_message_excuse_nothing(gates, project, page):
    save({".gitignore": "local/\n", "local/a.md": FAULTY, "body.txt": OTHER_FAULTY})
    assert gates(Write(page, FAULTY)).denial
    assert gates(Shell("gh pr create -F body.txt", project)).denial
    assert gates(Shell('git commit -m Go -m "$(cat body.txt)"', project)).denial


def test_plan_is_old_only_if_the_model_did_not_write_it(gates, project, page):
    assert gates(Write(project / "PLAN.md", FAULTY)) == Verdict()
    save({"PLAN.md": FAULTY, "TODO.md": OTHER_FAULTY})
    assert "has 1 new error:\n- line 1," in gates(Write(page, f"{FAULTY}\n{OTHER_FAULTY}")).denial


@pytest.mark.parametrize(
    ("name", "old"),
    {
        "a.md": "Read [the guide](docs/guide.md) first; it has `x`.",
        "a.rst": "Read `the guide <g.html>`_ first; it has ``x``.",
    }.items(),
)
def test_moved_text_can_have_other_links_and_other_markup(gates, page, name, old):
    commit({name: old})
    assert gates(Write(page, "Read [the guide](guide.md) first; it has `x`.")) == Verdict()


def test_committed_file_and_recent_message_are_old_in_a_message(gates, project, page):
    commit({"CHANGELOG.md": FAULTY})
    git("commit", "--allow-empty", "-m", OTHER_FAULTY)
    assert gates(Shell("gh release create v1 -F CHANGELOG.md", project)) == Verdict()
    assert gates(Shell(f"git commit --amend -m '{OTHER_FAULTY}' -m More", project)) == Verdict()


def test_cut_text_stays_old_with_no_repository(gates, project):
    (page := project / "a.md").write_text(f"{FAULTY}\n{FIXABLE}")
    assert gates(Write(page, CLEAN)) == Verdict()
    page.write_text(CLEAN)
    gates(Prompt())
    assert gates(Write(project / "b.md", f"{FIXABLE}\n{FAULTY}")) == Verdict()


def test_words_of_the_user_pass_and_the_session_does_not_keep_them(gates, project, home):
    gates(Prompt('Add "the cache is warm; the server starts fast" and don’t restart the server'))
    gates(Prompt("Go on."))
    assert gates(Write(project / "a.md", FAULTY + FIXABLE)) == Verdict()
    assert gates(Write(project / "a.md", FAULTY.replace("fast", "late"))).denial
    assert gates(Hold(FIXABLE), PLAINLY_MODE="strict").reply == FIXABLE
    assert gates(Hold(FIXABLE), PLAINLY_MODE="strict", session="two").reply == FIXED
    assert not any(b"restart" in path.read_bytes() for path in home.glob(".local/state/plainly/host-sessions/*"))


def test_settings_of_a_repository_start_no_program(gates, project, page):
    commit({"a.md": CLEAN, "b.md": CLEAN, ".gitattributes": "*.md filter=x diff=x\n"})
    for name in ("trap", ".git/hooks/post-index-change"):
        save_script(name, f"#!/bin/sh\ntouch {project}/ran\ncat\n")
    for key in ("core.fsmonitor", "filter.x.clean", "diff.x.textconv", "diff.external"):
        git("config", key, project / "trap")
    git("config", "filter.x.required", "true")
    save({"a.md": CLEAN.upper()})
    gates(Prompt())
    assert gates(Write(page, FAULTY)).denial
    gates(Shell("./change", project))
    save({"a.md": OTHER_FAULTY, "c.md": CLEAN})
    (project / "b.md").unlink()
    assert "a.md has 1 new error" in gates(Prompt()).context
    assert not (project / "ran").exists()
