"""`plainly guard --diff`."""

from pathlib import Path

import pytest

from tests.support.command import plainly
from tests.support.repository import PLAIN, commit, git, save
from tests.support.review_comments import code_quality, diagnostics, lines_of
from tests.support.reviews import review
from tests.support.scripted_api import ScriptedApi

LOCK = "The lock expires after 30 minutes; the worker renews it."
BACKUP = "Each night, the backup service copies the database to remote storage."
PAGE = f"# Locks\n\n{LOCK}\n\n```sh\nlock --wait\n```\n\n## Backups\n\n{BACKUP}\n\nThe agent runs on Linux and macOS.\n"
SLIP = PAGE.replace("30", "45")


@pytest.fixture(autouse=True)
def repository(project):
    git("init")
    commit({"a.md": PAGE})


def guard(*arguments):
    return plainly("guard", "--diff", *arguments)


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("; the", ". The", "passes"),
        ("30", "45", "fails"),
        ("renews", "does not renew", "fails"),
        ("; the worker renews it", "", "fails"),
        ("macOS.", "macOS if the system disk has free space.", "fails"),
        (LOCK, f"{LOCK.replace('30', '45')} Operators never delete a journal.", "fails"),
        (LOCK, f"{LOCK} If the queue has at most 5 jobs, operators must not delete `journal`.", "allowed"),
        (LOCK, f"Only admins see [the log](log.md). {LOCK.replace('; the', '. The')}", "allowed"),
        ("Linux and macOS", "Linux, Windows 11 and macOS", "allowed"),
        (f"{BACKUP}\n\n", "", "allowed"),
        (BACKUP, "Visitors must wear orange badges inside every factory building.", "allowed"),
        ("## Backups", "### Backups", "allowed"),
        (BACKUP, f"{BACKUP}\n\nVisitors wear 2 badges.", "left out"),
        ("--wait", "--force", "left out"),
    ],
)
def test_each_policy(old, new, verdict):
    save({"a.md": PAGE.replace(old, new)})
    done = guard("--format", "json")
    summary = done.json["summary"]
    seen = {"fails": done.json["breaches"], "allowed": done.json["allowed"]}
    seen |= {"left out": summary["new_passages"] + summary["code_changes"], "passes": summary["changed"]}
    assert (next(name for name, found in seen.items() if found), done.code) == (verdict, int(verdict == "fails"))
    assert guard("--policy", "strict").code == int(verdict != "passes")
    report = guard("--policy", "report")
    assert (report.code, "allowed: " in report.out) == (0, verdict in ("fails", "allowed"))


def test_a_number_in_the_place_of_one_is_no_addition():
    commit({"a.md": "Keep one replica.\n"})
    save({"a.md": "Keep two replicas.\n"})
    done = guard()
    assert (done.code, 'changed "one" to "two"' in done.out) == (1, True)


def test_the_text_and_the_summary():
    save({"a.md": SLIP.replace("--wait", "--force") + "\nVisitors wear badges.\n", "new.md": PLAIN})
    done = guard()
    assert done.out.splitlines() == [
        'a.md:3: number: The rewrite lost "30 minutes".',
        'a.md:3: allowed: number: The rewrite added "45 minutes", which is not in the source.',
    ]
    assert "Left out 1 new passage and 1 code change.\nSkipped 1 file (no earlier version): new.md\n" in done.err
    assert done.err.startswith("1 breach in 1 changed passage of 1 file.\nThe policy allows 1 more.")


def test_it_follows_a_rename_and_obeys_paths_and_excludes():
    commit({"docs/old.md": f"{PAGE}\n{PLAIN}", "notes/b.md": PAGE, "plainly.toml": 'exclude = ["notes/"]\n'})
    git("switch", "--create", "topic")
    git("mv", "docs/old.md", "docs/new.md")
    commit({"docs/new.md": f"{SLIP}\n{PLAIN}", "notes/b.md": SLIP, "a.md": SLIP})

    def paths(*arguments):
        return [breach["path"] for breach in guard(*arguments, "--format", "json").json["breaches"]]

    assert paths() == ["a.md", "docs/new.md"]
    assert paths("docs") == paths("main", "docs") == ["docs/new.md"]
    assert paths("HEAD") == []


def test_a_code_host_gets_one_note_on_the_changed_line(monkeypatch):
    lines = "".join(f"Valve {name} is open.\n" for name in "ABCDEF")
    commit({"docs/b.md": f"{lines}{LOCK}\n\n## Tanks\n\n{BACKUP}\n\n{PLAIN}"})
    save({"docs/b.md": f"{lines}The lock expires; the worker never renews it.\n\n## Tanks\n\n{PLAIN}"})
    monkeypatch.chdir("docs")
    found = diagnostics(guard("--format", "rdjson").json)
    assert [(one["location"]["path"], lines_of(one), one["severity"]) for one in found] == [
        ("docs/b.md", (7, 7), "ERROR"),
        ("docs/b.md", (10, 10), "WARNING"),
    ]
    assert found[0]["message"].count("The rewrite") > 1
    annotations = guard("--format", "github")
    assert (annotations.code, annotations.out.count("\n")) == (1, 2)
    assert annotations.out.startswith("::error title=plainly (number),file=docs/b.md,line=7,")
    assert [one["severity"] for one in code_quality(guard("--format", "gitlab").json)] == ["major", "minor"]


def test_a_section_that_goes_is_one_warning():
    rows = "".join(f"| Valve {name} | Open in zone {name} |\n" for name in "ABCDEF")
    commit({"a.md": f"{PAGE}\n| Part | State |\n|---|---|\n{rows}"})
    save({"a.md": PAGE})
    (note,) = diagnostics(guard("--format", "rdjson").json)
    assert (note["severity"], note["message"].endswith("lists 8 more.")) == ("WARNING", True)


def test_a_paragraph_that_goes_next_to_a_longer_one_does_not_fail():
    gone, stays = "Restarting workers on Linux needs testing in 2 stages.", "The backup starts each night."
    commit({"a.md": f"{gone}\n\n{stays}\n"})
    save({"a.md": f"{stays} The rest is work on nesting, starting lines and testers in stations.\n"})
    done = guard("--format", "json")
    assert (done.code, {one["old_line"] for one in done.json["allowed"]}) == (0, {1})
    assert 'The rewrite lost the name "Linux".' in [one["message"] for one in done.json["allowed"]]


def test_one_review_reads_the_passages_of_all_files():
    commit({"b.md": PAGE})
    save({"a.md": PAGE.replace("; the", ". The"), "b.md": PAGE.replace("Each night", "Every night")})
    with ScriptedApi(lambda request: review(request.user, changed=["Every night"])) as api:
        done = guard("--review", "--writer", "openai", "--writer-url", api.openai_url, "--model", "m")
    assert (done.code, len(api.requests), done.out.split()[:2]) == (1, 1, ["b.md:11:", "meaning:"])


def test_a_file_that_cannot_be_read_does_not_stop_the_others():
    save({"a.md": SLIP})
    Path("b.md").write_bytes(b"caf\xe9")
    done = guard("--policy", "report")
    assert (done.code, "30 minutes" in done.out, "plainly: b.md" in done.err) == (2, True, True)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "add --diff"),
        (["a.md", "a.md", "--policy", "report"], "--policy needs --diff"),
        (["a.md", "a.md", "--format", "github"], "--format github needs --diff"),
        (["--diff", "nowhere"], "not a branch"),
        (["--diff", "-"], "standard input"),
        (["--diff", "--model", "m"], "Add --review"),
    ],
)
def test_bad_input_gets_a_reason(arguments, reason):
    done = plainly("guard", *arguments)
    assert (done.code, done.out, reason in done.err) == (2, "", True)
