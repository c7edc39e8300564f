import pytest

from tests.support.command import plainly

OLD = "# Locks\n\nThe lock expires after 30 minutes; the worker renews it.\n\nWe recommend that you pin the version.\n"
GOOD = OLD.replace("; t", ". T").replace("We recommend that you pin", "Pin")
BAD = GOOD.replace(" after 30 minutes", "")
REVIEW = '"We recommend that you pin the version" is now an instruction: "Pin the version".'


@pytest.fixture(autouse=True)
def versions(project):
    for name, text in (("old.md", OLD), ("good.md", GOOD), ("bad.md", BAD), ("data.json", "{}"), ("empty.md", "")):
        (project / name).write_text(text)
    (project / "binary.md").write_bytes(b"\xff\xfe\x00")


def test_a_faithful_version_passes_and_shows_what_to_review():
    done = plainly("guard", "old.md", "good.md")
    assert (done.code, done.out) == (0, f"good.md:5: to review: {REVIEW}\n")
    assert done.err == "0 breaches in 2 changed passages.\n"


def test_a_breach_gives_its_place_and_exit_code_1():
    done = plainly("guard", "old.md", "bad.md")
    assert done.code == 1
    assert 'bad.md:3: number: The rewrite lost "30 minutes".' in done.out.splitlines()


def test_lost_text_has_its_place_in_the_old_version():
    assert plainly("guard", "old.md", "empty.md").out.startswith('old.md:1: lost: The rewrite lost the passage "Locks"')


def test_json_has_the_breaches_and_the_reviews():
    result = plainly("guard", "old.md", "bad.md", "--format", "json").json
    lost = {"old_line": 3, "new_line": 3, "kind": "number", "message": 'The rewrite lost "30 minutes".'}
    assert result["breaches"][0] == lost
    assert result["to_review"] == [{"old_line": 5, "new_line": 5, "message": REVIEW}]
    assert result["summary"] == {"changed": 2, "breaches": len(result["breaches"])}


def test_each_version_can_come_from_standard_input():
    assert plainly("guard", "-", "good.md", stdin=OLD).code == 0
    assert plainly("guard", "old.md", "-", stdin=BAD).code == 1


def test_control_codes_of_a_document_do_not_reach_the_terminal():
    done = plainly("guard", "old.md", "-", stdin=f"{OLD}\nVisitors wear \x1b[31m badges.\n")
    assert "Visitors wear" in done.out
    assert "\x1b" not in done.out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["-", "-"], "Only one of the two"),
        (["old.md", "missing.md"], "missing.md"),
        (["binary.md", "good.md"], "binary.md"),
        (["old.md", "."], "directory"),
        (["data.json", "data.json"], "--kind"),
        (["old.md"], "NEW"),
    ],
)
def test_bad_input_gets_a_reason_and_exit_code_2(arguments, reason):
    done = plainly("guard", *arguments)
    assert (done.code, done.out) == (2, "")
    assert reason in done.err


def test_the_settings_of_the_project_license_a_change(project):
    (project / "old.md").write_text("**Kube:** Start the node.\n")
    (project / "new.md").write_text("**Kubernetes:** Start the node.\n")
    assert "label:" in plainly("guard", "old.md", "new.md").out
    (project / "plainly.toml").write_text('[words.lists.slop-word.add]\nKube = "Kubernetes"\n')
    assert "label:" not in plainly("guard", "old.md", "new.md").out
