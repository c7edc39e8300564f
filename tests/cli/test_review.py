"""The reviewer in `rewrite`, in `guard`, in referee mode and in the Python API."""

import json
import shlex
import sys
from threading import Barrier

import pytest

import plainly as library
from tests.support.command import PROGRAM_FOLDER, ROOT, plainly, plainly_program, require_program
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.reviews import is_review, review, rewrites_in
from tests.support.scripted_api import (
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    Failure,
    Reply,
    ScriptedApi,
    claude_environment,
)

LOCK = "The lock expires after 30 minutes; the worker renews it."
DISK = "The disk is full; the job stops."
TEXT = f"# Locks\n\n{LOCK}\n\nEach node has one worker.\n\n{DISK}\n"
CLEAN = split_semicolons(TEXT)
SPLIT = split_semicolons(LOCK)
DOUBTED = "The lock expires after 30 minutes. The worker does not renew it."  # Only the grammar checks refuse it.
WRONG_NUMBER = SPLIT.replace("30", "20")
TOKENS = INPUT_TOKENS + OUTPUT_TOKENS


def script(lock=SPLIT, reviewer=review, **marks):
    def step(request):
        if is_review(request.user):
            return reviewer(request.user, **marks)
        passages = passages_in(request.user)
        return tagged({key: lock if "lock" in text else split_semicolons(text) for key, text in passages.items()})

    return step


def reviews(api):
    return [request for request in api.requests if is_review(request.user)]


@pytest.fixture
def page(project):
    path = project / "page.md"
    path.write_text(TEXT)
    return path


@pytest.fixture
def api():
    with ScriptedApi(script()) as server:
        yield server


@pytest.fixture
def writer(api):
    return ["--writer", "openai", "--writer-url", api.openai_url, "--model", "scripted"]


@pytest.fixture
def rewrite(page, writer):
    return lambda *arguments, **options: plainly("rewrite", page.name, *writer, *arguments, **options)


def test_one_request_reviews_an_attempt_and_sees_nothing_of_the_writer(page, api, rewrite):
    result = rewrite("--write", "--format", "json").json
    _, request = api.requests
    assert list(rewrites_in(request.user).values()) == [SPLIT, split_semicolons(DISK)]
    assert all(text in request.user for text in (LOCK, "Locks", "Each node has one worker."))
    assert not any(words in request.text for words in ("semicolon", "copy editor", "Change "))
    summary = result["summary"]
    assert (summary["input_tokens"], summary["review_tokens"], summary["unreviewed"]) == (2 * INPUT_TOKENS, TOKENS, 0)
    assert (result["judges"], page.read_text()) == ([{"name": "reviewer", "model": None}], CLEAN)


def test_the_code_around_a_comment_goes_to_no_reviewer(project, api, writer):
    (project / "a.py").write_text(f"# Each node has\n# one worker.\nSECRET = 1\n# {LOCK}\nOTHER = 2\n")
    plainly("rewrite", "a.py", *writer)
    (request,) = reviews(api)
    assert "Each node has one worker." in request.user
    assert "SECRET" not in request.user
    assert "OTHER" not in request.user


@pytest.mark.parametrize(("mark", "reason"), [("changed", '"renews" is wrong.'), ("worse", "It is garbled.")])
def test_a_refusal_goes_to_the_writer_and_the_passage_stays(page, api, rewrite, mark, reason):
    api.play(script(**{mark: ["renews"]}))
    outcome = rewrite("--write", "--max-attempts", 2)
    assert reason in api.requests[2].user
    assert (outcome.code, page.read_text()) == (1, CLEAN.replace(SPLIT, LOCK))
    assert reason in outcome.err


def test_the_reviewer_clears_a_breach_of_the_grammar_checks(page, api, rewrite):
    api.play(script(DOUBTED))
    assert rewrite("--no-review").code == 1
    assert rewrite("--write").code == 0
    assert library.guard(LOCK, DOUBTED)[0].message in reviews(api)[0].user
    assert DOUBTED in page.read_text()


@pytest.mark.parametrize("candidate", [WRONG_NUMBER, LOCK.replace("it.", "the lock."), f"# {SPLIT}", ""])
def test_a_candidate_that_fails_a_final_check_goes_to_no_reviewer(page, api, rewrite, candidate):
    page.write_text(LOCK)
    api.play(script(candidate))
    assert (rewrite("--write").code, reviews(api), page.read_text()) == (1, [], LOCK)


@pytest.mark.parametrize(
    ("options", "is_on"),
    [
        ([], True),
        (["--no-review"], False),
        (["--small-model"], False),
        (["--small-model", "--review"], True),
        (["--small-model", "--review-model", "large"], True),
        (["--no-review", "--review-model", "large"], False),
        (["--set", "review.enabled=false"], False),
    ],
)
def test_when_the_review_is_on(api, rewrite, options, is_on):
    assert rewrite(*options).code == 0
    assert bool(reviews(api)) == is_on


def test_an_unsafe_fix_gets_a_review_and_a_refused_one_goes_to_the_writer(page, api, rewrite):
    api.play(script(SPLIT.replace("it.", "the lock."), changed=["renews it"]))
    result = rewrite("--unsafe", "--write", "--format", "json").json
    assert [is_review(request.user) for request in api.requests] == [True, False, True]
    assert (result["summary"]["attempts"], page.read_text()) == (1, CLEAN.replace("it.", "the lock."))


def test_the_command_writer_reviews_only_on_request(page, project):
    (project / "model.py").write_text(
        f"import sys\nsys.path.append({str(ROOT)!r})\nfrom tests.support import model_writers as w, reviews as r\n"
        "prompt = sys.stdin.read()\n"
        "print(r.review(prompt, changed=['renews']) if r.is_review(prompt) else "
        "w.tagged({key: w.split_semicolons(text) for key, text in w.passages_in(prompt).items()}))"
    )
    command = ["rewrite", page, "--max-attempts", 1, "--writer-command", shlex.join([sys.executable, "model.py"])]
    assert (plainly(*command).code, plainly(*command, "--review").code) == (0, 1)


def test_the_real_claude_reviews_by_default_with_another_model(page, api):
    require_program("claude")
    api.play(script(changed=["renews"]))
    environment = claude_environment(api, PLAINLY_REVIEW_MODEL="large-one")
    outcome = plainly_program("rewrite", page, "--write", "--max-attempts", 1, **environment)
    assert (outcome.code, page.read_text()) == (1, CLEAN.replace(SPLIT, LOCK))
    assert [request.body["model"] == "large-one" for request in api.requests] == [False, True]
    assert "for the review" in outcome.err


def test_anthropic_reviews_by_default_at_the_price_of_the_review_model(page, api):
    prices = {
        "writer.input-price": 10**6,
        "writer.output-price": 0,
        "review.input-price": 0,
        "review.output-price": 10**6,
    }
    options = [word for key, price in prices.items() for word in ("--set", f"{key}={price}")]
    writer = ["--writer", "anthropic", "--writer-url", api.url, "--set", "review.model=large"]
    assert plainly("rewrite", page, *writer, *options, "--format", "json").json["summary"]["cost"] == TOKENS


def test_a_project_cannot_choose_a_judge(project, api, rewrite):
    (project / "plainly.toml").write_text(
        '[review]\nenabled = false\nmodel = "costly"\n[judge]\nname = "entailment"\nmodel = "./weights"\n'
    )
    outcome = rewrite("--format", "json")
    assert (outcome.err.count("has no effect here"), outcome.json["judges"]) == (
        4,
        [{"name": "reviewer", "model": None}],
    )
    assert reviews(api)[0].body["model"] == "scripted"


@pytest.mark.parametrize(
    ("reviewer", "options", "cause"),
    [
        (lambda prompt: "Looks good to me.", [], "no usable verdict"),
        (lambda prompt: Reply(review(prompt), stop="cut"), [], "cut"),
        (lambda prompt: Failure(400, "no such model"), [], "no such model"),
        (review, ["--max-tokens", 1], "limit of 1 tokens"),
    ],
)
def test_with_no_usable_review_the_verdict_of_the_guard_stands(page, project, api, rewrite, reviewer, options, cause):
    api.play(script(DOUBTED, reviewer))
    options = [*options, "--max-attempts", 1]
    preview = rewrite(*options, "--report", "report.html")
    assert "No review of 2 passages" in preview.err
    assert cause in next(line for line in preview.err.splitlines() if "page.md:3, page.md:7:" in line)
    report = (project / "report.html").read_text()
    assert cause in report.partition("No review, so")[2].partition("Line 7 of the new text")[2]

    written = rewrite(*options, "--write", "--format", "json")
    (file,) = written.json["files"]
    # After a failed request, the run goes on with its stored answers.
    assert (file["from_preview"], [one["line"] for one in file["unreviewed"]]) == (cause != "no such model", [3, 7])
    assert (written.code, page.read_text()) == (1, CLEAN.replace(SPLIT, LOCK))


def test_a_partial_answer_counts_for_its_verdicts(page, api, rewrite):
    api.play(script(DOUBTED, skipped=["disk"]))
    assert rewrite("--interactive", stdin="y\ny\n").err.count("It had no review.") == 1
    assert page.read_text() == CLEAN.replace(SPLIT, DOUBTED)


def test_a_failed_review_does_not_stop_the_writer(page, project, api, writer):
    (project / "other.md").write_text(TEXT)
    api.play(script(reviewer=lambda prompt: Failure(400)))
    assert plainly("rewrite", ".", *writer, "--write", "--jobs", 1).code == 0
    assert ({path.read_text() for path in project.iterdir()}, len(reviews(api))) == ({CLEAN}, 1)


@pytest.mark.parametrize(
    ("preview", "write", "is_reused"),
    [
        ([], [], True),
        ([], ["--no-review"], True),
        (["--no-review"], ["--no-review"], True),
        (["--review-model", "large"], [], True),
        (["--no-review"], [], False),
        ([], ["--review-model", "large"], False),
    ],
)
def test_a_preview_counts_only_with_the_review_that_the_write_asks_for(rewrite, preview, write, is_reused):
    rewrite(*preview)
    outcome = rewrite(*write, "--write", "--format", "json")
    assert (outcome.json["files"][0]["from_preview"], "lacks a judge" in outcome.err) == (is_reused, not is_reused)


def test_a_dry_run_shows_the_instructions_of_the_review(api, rewrite):
    assert "You review edits" in rewrite("--dry-run").out
    assert rewrite("--dry-run", "--no-review", "--format", "json").json["review_system"] is None
    assert api.requests == []


def test_a_review_with_no_model_is_an_error(page):
    for outcome in (
        plainly("rewrite", page, "--write", "--writer", "builtin", "--review"),
        plainly_program("guard", page, page, "--review", PATH=str(PROGRAM_FOLDER)),
    ):
        assert (outcome.code, "The review needs a model" in outcome.err, page.read_text()) == (2, True, TEXT)


@pytest.fixture
def guard(page, project, writer):
    def run(new, *arguments):
        (project / "new.md").write_text(new)
        return plainly("guard", "page.md", "new.md", *writer, *arguments)

    return run


def test_guard_refuses_and_clears_with_the_reviewer(api, guard):
    api.play(script(changed=["disk"]))
    outcome = guard(CLEAN.replace(SPLIT, DOUBTED), "--review")
    assert (outcome.code, len(api.requests)) == (1, 1)
    assert outcome.out == 'new.md:7: meaning: The reviewer found a change of meaning. "disk" is wrong.\n'
    assert "Tokens:" in outcome.err


def test_guard_sends_no_exact_breach_and_no_unchanged_passage(api, guard):
    assert (guard(TEXT.replace(LOCK, WRONG_NUMBER), "--review").code, api.requests) == (1, [])


def test_guard_keeps_its_verdict_if_the_review_fails(api, guard):
    api.play([Failure(400, "no credit")])
    result = guard(CLEAN.replace(SPLIT, DOUBTED), "--review", "--format", "json").json
    assert {one["new_line"] for one in result["breaches"]} == {3}
    assert [(one["new_line"], "no credit" in one["reason"]) for one in result["unreviewed"]] == [(3, True), (7, True)]
    outcome = guard(CLEAN, "--review")
    assert (outcome.code, "No review of 2 passages" in outcome.err) == (0, True)


def test_guard_calls_no_model_unasked(api, guard):
    outcome = guard(CLEAN)
    assert (outcome.code, "Add --review" in outcome.err, api.requests) == (2, True, [])


def test_guard_reviews_a_long_document_in_concurrent_requests(page, api, guard):
    together = Barrier(3, timeout=60)
    api.play(lambda request: together.wait() >= 0 and review(request.user, changed=["Disk 59 "]))
    page.write_text("".join(f"Disk {number} is full; the job stops.\n\n" for number in range(60)))
    result = guard(split_semicolons(page.read_text()), "--review", "--format", "json").json
    assert ([one["new_line"] for one in result["breaches"]], result["unreviewed"]) == ([119], [])
    assert result["usage"]["input_tokens"] == 3 * INPUT_TOKENS


class OwnModel:
    def write(self, request):
        if is_review(request.prompt):
            return library.Answer(review(request.prompt, changed=["renews"], skipped=["disk"]))
        return library.Answer(tagged({key: split_semicolons(text) for key, text in request.passages.items()}))


def test_a_writer_object_reviews_only_on_request():
    assert library.rewrite(TEXT, writer=OwnModel()).text == CLEAN
    result = library.rewrite(TEXT, writer=OwnModel(), review=True)
    assert (result.text, [one.line for one in result.unreviewed]) == (CLEAN.replace(SPLIT, LOCK), [7])


def test_a_rewrite_that_is_sound_only_together_with_a_refused_one_fails_too(project):
    class Renaming(OwnModel):
        def write(self, request):
            answer = super().write(request)
            return library.Answer(answer.text.replace("checks", "verifies"))

    text = "The worker checks the lock; the job waits.\n\nThe worker checks the lease; the job renews it.\n"
    settings = library.load_settings(".", {"rules.synonym-rotation": "error", "rewrite.max-attempts": 1})
    assert library.rewrite(text, writer=Renaming(), settings=settings).clean
    result = library.rewrite(text, writer=Renaming(), settings=settings, review=True)
    assert (result.text, "in another passage" in result.refused[0].reasons[0]) == (text, True)


def test_the_python_guard_takes_the_reviewer_from_its_settings(project, api):
    chosen = {"writer.name": "openai", "writer.url": api.openai_url}
    assert library.guard(LOCK, DOUBTED, settings=library.load_settings(".", chosen))
    settings = library.load_settings(".", chosen | {"review.enabled": True})
    assert library.guard(LOCK, DOUBTED, settings=settings) == []
    assert library.guard(LOCK, WRONG_NUMBER, settings=settings)
    api.play([Failure(400, "no credit")])
    with pytest.raises(library.WriterError, match="no credit"):
        library.guard(LOCK, SPLIT, settings=settings)


def record(**passages):
    return plainly("record", "-", stdin=json.dumps({"passages": passages})).json


def read(**marks):
    """The fresh reader of a session."""
    prompt = plainly("session", "review").out
    return plainly("session", "review", "--answer", "-", stdin=review(prompt, **marks))


def test_a_session_opens_again_for_a_passage_that_the_reader_refuses(page):
    plainly("start", page)
    packet = record(p1=SPLIT, p2=split_semicolons(DISK))
    assert (packet["phase"], packet["awaiting_review"]) == ("clean", ["p1", "p2"])
    assert "plainly session review default" in packet["next_action"]

    outcome = read(changed=["renews"])
    packet = outcome.json
    assert (outcome.code, packet["phase"], packet["attempt"], packet["awaiting_review"]) == (1, "reworking", 1, [])
    assert [(one["id"], one["text"]) for one in packet["passages"]] == [("p1", LOCK)]
    assert '"renews" is wrong.' in packet["refused"][0]["reasons"][0]

    assert record(p1=SPLIT.replace("it.", "the lock."))["awaiting_review"] == ["p1"]
    assert "session review" not in read().json["next_action"]
    plainly("session", "apply")
    assert page.read_text() == CLEAN.replace("it.", "the lock.")


def test_a_refused_passage_falls_back_to_its_last_reviewed_version_and_the_cap_holds(page):
    page.write_text(f"{LOCK} {DISK}")
    plainly("start", page, "--max-attempts", 2)
    record(p1=f"{SPLIT} {DISK}")
    read()
    assert record(p1=split_semicolons(page.read_text()))["phase"] == "clean"
    packet = read(worse=["The job"]).json
    assert (packet["phase"], packet["text"], packet["awaiting_review"]) == ("exhausted", f"{SPLIT} {DISK}", [])


def test_a_clean_passage_of_a_session_opens_again_too(page):
    page.write_text(SPLIT)
    plainly("start", page, "--all")
    record(p1=SPLIT.replace("it.", "the lock."))
    packet = read(worse=["the lock"]).json
    assert (packet["phase"], packet["passages"][0]["text"]) == ("reworking", SPLIT)
    assert record(p1=SPLIT)["awaiting_review"] == []


def test_a_reader_clears_a_breach_of_the_grammar_checks_and_no_exact_one(page):
    plainly("start", page)
    packet = record(p1=DOUBTED, p2="The disk is full. The 2 jobs stop.")
    assert (packet["awaiting_review"], "can still clear a rewrite of p1," in packet["next_action"]) == (["p1"], True)
    packet = read().json
    assert (packet["attempt"], packet["text"]) == (1, TEXT.replace(LOCK, DOUBTED))
    assert [one["id"] for one in packet["refused"]] == ["p2"]


def test_an_answer_counts_only_for_the_versions_that_its_reader_saw(page, project):
    plainly("start", page)
    assert plainly("session", "review").out == ""
    assert "awaits" in plainly("session", "review", "--answer", "-", stdin="Fine.").err
    record(p1=SPLIT)
    (project / "answer.txt").write_text(review(plainly("session", "review").out))
    record(p2=split_semicolons(DISK))
    outcome = plainly("session", "review", "--answer", "answer.txt")
    assert (outcome.code, "nothing changed" in outcome.err) == (2, True)
    assert read(skipped=["disk"]).json["awaiting_review"] == ["p2"]


def test_only_a_rewrite_has_the_strict_standard_of_reading(page, project, api, rewrite):
    rewrite()
    (project / "new.md").write_text(CLEAN)
    plainly("guard", page, "new.md", "--review", "--writer", "openai", "--writer-url", api.openai_url)
    assert ["sends it back" in one.system for one in reviews(api)] == [True, False]
