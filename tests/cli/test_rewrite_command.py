import json
import signal
import stat
import subprocess
from threading import Barrier

import pytest

from tests.support.command import PROGRAM_FOLDER, plainly, plainly_program, require_program
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.scripted_api import Failure, Hang, ScriptedApi, claude_environment

TEXT = "# Locks\n\nThe worker doesn't wait.\n\nThe lock expires after 30 minutes; the worker renews it.\n"
CLEAN = split_semicolons(TEXT).replace("doesn't", "does not")
HARD = "\nTwo jobs may not overlap.\n"


def repair(request):
    passages = passages_in(request.user)
    return tagged({key: split_semicolons(text).replace("may", "must") for key, text in passages.items()})


@pytest.fixture
def page(project):
    path = project / "page.md"
    path.write_text(TEXT)
    return path


@pytest.fixture
def api():
    with ScriptedApi(repair) as server:
        yield server


@pytest.fixture
def rewrite(api):
    writer = ["--writer", "openai", "--writer-url", api.openai_url, "--model", "scripted", "--no-review"]
    return lambda *arguments, **options: plainly("rewrite", *writer, *arguments, **options)


def test_a_preview_shows_a_diff_and_write_applies_it_with_no_second_call(page, api, rewrite):
    preview = rewrite("page.md")
    assert preview.code == 0
    assert "+The lock expires after 30 minutes. The worker renews it." in preview.out
    assert "Errors: 2 -> 0" in preview.err
    assert "Tokens:" in preview.err
    assert page.read_text() == TEXT

    api.play([Failure(400)])
    written = plainly("rewrite", page, "--write", "--no-review")
    assert (written.code, page.read_text(), len(api.requests)) == (0, CLEAN, 1)


@pytest.mark.parametrize("options", [["--fresh"], ["--max-attempts", "2"], ["--model", "other"]])
def test_fresh_or_other_settings_call_the_model_again(page, api, rewrite, options):
    rewrite(page)
    rewrite(page, "--write", *options)
    assert len(api.requests) == 2


def test_a_preview_of_an_older_text_is_not_applied(page, rewrite):
    rewrite(page)
    page.write_text(TEXT.replace("30", "45"))
    rewrite(page, "--write")
    assert page.read_text() == CLEAN.replace("30", "45")


def test_write_keeps_the_mode_and_follows_a_link(page, project, rewrite):
    page.chmod(0o640)
    (project / "link.md").symlink_to(page)
    rewrite("link.md", "--write")
    assert (page.read_text(), stat.S_IMODE(page.stat().st_mode)) == (CLEAN, 0o640)
    assert sorted((path.name, path.is_symlink()) for path in project.iterdir()) == [
        ("link.md", True),
        ("page.md", False),
    ]


def test_write_refuses_a_file_that_changed_during_the_run(page, api, rewrite):
    api.play(lambda request: page.write_text("Mine.\n") and repair(request))
    outcome = rewrite(page, "--write")
    assert (outcome.code, page.read_text()) == (2, "Mine.\n")
    assert "changed" in outcome.err


def test_standard_input_gives_the_new_text_with_its_own_bytes(project, rewrite):
    saved = "\ufeff" + TEXT.replace("\n", "\r\n").rstrip()
    outcome = plainly_program("rewrite", "-", "--writer", "builtin", stdin=saved)
    assert outcome.out == "\ufeff" + CLEAN.replace("\n", "\r\n").rstrip()


@pytest.mark.parametrize("text", [TEXT, TEXT.replace("\n", "\r\n"), "\ufeff" + TEXT.rstrip(), "\f\n\n" + TEXT])
def test_the_diff_is_a_patch(project, text):
    page = project / "my page.md"
    page.write_bytes(text.encode())
    result = plainly("rewrite", page.name, "--writer", "builtin", "--format", "json").json["files"][0]
    subprocess.run(["git", "apply"], input=result["diff"].encode(), check=True)
    assert page.read_bytes().decode() == result["text"] != text


def test_the_changed_words_are_marked_in_colour(page, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[32m\x1b[7mdoes not\x1b[0m" in plainly("fix", page).out


def test_json_has_the_summary_the_reviews_and_the_passages_for_a_person(page, api, rewrite):
    page.write_text(TEXT + HARD + "\nThe job would stop.\n")
    outcome = rewrite(page, "--format", "json", "--max-attempts", 2)
    (file,), summary = outcome.json["files"], outcome.json["summary"]
    assert (outcome.code, file["clean"], file["written"]) == (1, False, False)
    assert [summary[key] for key in ("errors_before", "errors", "attempts", "refusals")] == [4, 1, 2, 2]
    assert [review["line"] for review in file["to_review"]] == [7]
    assert file["needs_person"] == [{"id": "p3", "line": 9, "text": "The job would stop."}]
    assert [finding["rule"] for finding in outcome.json["findings"]] == ["banned-modal"]


def test_a_later_failure_still_writes_the_accepted_passages(page, api, rewrite):
    page.write_text(TEXT + "\nThe job would stop.\n")
    api.play(lambda request: Failure(400, "no credit") if request.number else repair(request))
    outcome = rewrite(page, "--write")
    assert (outcome.code, page.read_text()) == (2, CLEAN + "\nThe job would stop.\n")
    assert "no credit" in outcome.err
    assert "page.md:7: banned-modal" in outcome.err


def test_a_token_limit_stops_the_run_cleanly(project, api, rewrite):
    for name in "abc":
        (project / f"{name}.md").write_text(TEXT)
    outcome = rewrite(".", "--write", "--jobs", 1, "--max-tokens", 1)
    assert (outcome.code, len(api.requests), (project / "a.md").read_text()) == (1, 1, CLEAN)
    assert "stopped at its limit of 1 tokens" in outcome.err


def test_a_cost_limit_needs_a_price(project, api, rewrite):
    for name in "ab":
        (project / f"{name}.md").write_text(TEXT)
    assert "writer.input-price" in rewrite(".", "--jobs", 1, "--max-cost", 1).err
    assert not api.requests
    prices = ["--set", "writer.input-price=1000000", "--set", "writer.output-price=0"]
    assert "cost limit of $1" in rewrite(".", "--jobs", 1, "--max-cost", 1, *prices).err


def test_many_files_run_at_once(project, api, rewrite):
    together = Barrier(3, timeout=60)
    api.play(lambda request: together.wait() >= 0 and repair(request))
    for name in "abc":
        (project / f"{name}.md").write_text(TEXT)
    assert rewrite(".", "--write", "--jobs", 3).code == 0
    assert {path.read_text() for path in project.iterdir()} == {CLEAN}


def test_a_dry_run_shows_the_request_and_sends_nothing(page, api, rewrite):
    outcome = rewrite(page, "--dry-run", "--write")
    assert '<passage id="p1">' in outcome.out
    assert (api.requests, page.read_text()) == ([], TEXT)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("y\nn\n", TEXT.replace("doesn't", "does not")),
        ("?\nn\ny\n", split_semicolons(TEXT)),
        ("a\n", CLEAN),
        ("q\n", TEXT),
        ("y\n", TEXT),
    ],
)
def test_interactive_writes_only_what_the_user_accepts(page, rewrite, answers, expected):
    outcome = rewrite(page, "--interactive", stdin=answers)
    assert page.read_text() == expected
    assert (outcome.code == 0) == (expected == CLEAN)


@pytest.mark.parametrize("command", [["rewrite", "--writer", "builtin"], ["fix", "--unsafe"]])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "bad.md"),
        (b"\x00\x01", "binary"),
        ("It’s bad.".encode("cp1252"), "UTF-8"),
        (TEXT.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_gets_one_message_and_the_others_still_run(page, project, command, content, cause):
    if content:
        (project / "bad.md").write_bytes(content)
    outcome = plainly(*command, "bad.md", page, "--write")
    assert (outcome.code, page.read_text()) == (2, CLEAN)
    assert cause in outcome.err.splitlines()[-1]
    assert not content or (project / "bad.md").read_bytes() == content


def test_control_codes_in_a_file_do_not_reach_the_terminal(page):
    page.write_text("The \x1b]0;title\x07 job would stop, and it doesn't wait.\n")
    outcome = plainly("rewrite", page, "--writer", "builtin")
    assert "does not" in outcome.out
    assert "\x1b" not in outcome.out + outcome.err


def test_fix_reports_what_is_left_under_both_names(page):
    for name in ("fix", "normalize"):
        outcome = plainly(name, page)
        assert (outcome.code, "+The worker does not wait." in outcome.out, "semicolon" in outcome.err) == (
            1,
            True,
            True,
        )
    assert plainly("fix", page, "--format", "json").json["summary"]["fixed"] == 1
    assert page.read_text() == TEXT


def test_with_no_claude_and_no_key_auto_takes_builtin_and_says_why(page):
    outcome = plainly_program("rewrite", page, "--write", PATH=str(PROGRAM_FOLDER))
    assert "Writer: builtin" in outcome.err
    assert "claude" in outcome.err
    assert page.read_text() == CLEAN


def test_auto_rewrites_through_the_real_claude(page, api):
    require_program("claude")
    page.write_text(TEXT + HARD)
    outcome = plainly_program("rewrite", page, "--write", "--format", "json", **claude_environment(api))
    result = json.loads(outcome.out)
    assert (result["writer"]["name"], result["summary"]["cost"] > 0) == ("claude", True)
    assert page.read_text() == CLEAN + HARD.replace("may", "must")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_hung_run_and_leaves_the_file(page, project, api, stop):
    require_program("claude")
    api.play([Hang()])
    (project / "other.md").write_text(TEXT)
    command = [PROGRAM_FOLDER / "plainly", "rewrite", ".", "--write", "--writer", "claude"]
    with subprocess.Popen(command, env=claude_environment(api), stderr=subprocess.PIPE, text=True) as process:
        assert api.called.wait(120)
        process.send_signal(stop)
        messages = process.communicate(timeout=60)[1]
    assert (process.returncode, page.read_text()) == (130, TEXT)
    assert "interrupted" in messages
    assert "Traceback" not in messages


def test_a_report_never_replaces_a_document(page, project):
    (project / "other.md").write_text("Keep me.\n")
    outcome = plainly("rewrite", "--report", "other.md", page, "--writer", "builtin")
    assert (outcome.code, (project / "other.md").read_text()) == (2, "Keep me.\n")


@pytest.mark.parametrize("command", ["fix", "rewrite"])
def test_a_file_with_only_old_findings_names_the_baseline(page, command):
    assert "--no-baseline" not in plainly("fix", page).err
    plainly("baseline")
    assert "--no-baseline" in plainly(command, page).err


@pytest.mark.parametrize(("word", "advice"), [("check", "lint PATH"), ("help", "--help"), ("rewirte", '"rewrite"')])
def test_a_wrong_command_gets_advice(project, word, advice):
    assert advice in plainly(word).err.splitlines()[-1]
