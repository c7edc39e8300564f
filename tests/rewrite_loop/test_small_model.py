import pytest

from plainly import Settings
from plainly.rewrite_loop.attempt.excerpts import whole_passages
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee.steps import settle, start
from plainly.settings.rewrite import Rewrite

SMALL = Settings(rewrite=Rewrite(small_model=True))
UNSAFE = Settings(rewrite=Rewrite(unsafe=True))
FAILING = "The client caches each answer, making the next call fast."
REPAIRED = "The client caches each answer. This makes the next call fast."


def reasons(state):
    return " ".join(reason for refusal in state.refused for reason in refusal.reasons)


def hints(text, settings=SMALL):
    prompts = "\n".join(request.prompt for request in build_requests(start(text, "a.md", settings)))
    return [line.removeprefix("- Change ") for line in prompts.splitlines() if line.startswith("- ")]


def test_each_request_has_one_sentence_and_no_context():
    text = f"The job runs. {FAILING} *It would stop. It waits.* The end is here.\n"
    state = start(text, "a.md", SMALL)
    requests = build_requests(state)
    assert [passage.text for passage in state.passages] == [FAILING, "*It would stop. It waits.*"]
    assert [dict(one.passages) for one in requests] == [{"p1": FAILING}, {"p2": "It would stop."}]
    assert not any("The job runs" in one.prompt for one in requests)
    assert "whole sentences" in reasons(record(state, {"p1": REPAIRED.rstrip(".")}))
    assert "one paragraph" in reasons(record(state, {"p1": REPAIRED.replace(". ", ".\n\n")}))
    assert record(state, {"p1": REPAIRED}).text == text.replace(FAILING, REPAIRED)


def test_a_later_request_has_only_the_sentence_that_still_fails():
    state = start("The client had cached each answer, making the next call fast.", "a.md", SMALL)
    state = record(state, {"p1": "The client had cached each answer. This made the next call fast."})
    assert [dict(one.passages) for one in build_requests(state)] == [{"p1": "The client had cached each answer."}]
    state = record(state, whole_passages(state, {"p1": "The client cached each answer."}))
    assert state.text == "The client cached each answer. This made the next call fast."


def test_each_request_after_a_refusal_asks_for_one_other_repair():
    state, asked = start("The client had cached each answer, making the next call fast.", "a.md", SMALL), []
    for _ in range(3):
        (request,) = build_requests(state)
        asked.append([word for word in ("had cached", "making") if word in request.prompt.split("</passage>")[1]])
        state = record(state, request.passages)
    assert asked == [["had cached", "making"], ["making"], ["had cached"]]


def test_a_long_paragraph_goes_to_the_writer_whole():
    text = " ".join(f"Step {number} runs." for number in range(7))
    state = start(text, "a.md", SMALL)
    assert [dict(one.passages) for one in build_requests(state)] == [{"p1": text}]
    assert record(state, {"p1": text.replace(" Step 4", "\n\nStep 4")}).clean


@pytest.mark.parametrize("settings", [SMALL, UNSAFE])
def test_the_unsafe_fixes_come_before_the_writer_and_use_no_attempt(settings):
    state = start(f"The disk is full; the job stops.\n\n{FAILING}\n", "a.md", settings)
    assert state.text.startswith("The disk is full. The job stops.")
    assert (state.attempt, [passage.text for passage in state.open_passages]) == (0, [FAILING])


def test_the_unsafe_fixes_also_repair_an_answer():
    answer = {"p1": REPAIRED.replace(". This", "; this")}
    assert record(start(FAILING, "a.md", UNSAFE), answer).text == REPAIRED
    assert record(start(FAILING, "a.md", Settings()), answer).text == FAILING


def test_a_change_that_the_user_rejects_does_not_come_back():
    text = "The disk is full; the job stops.\n"
    assert settle(start(text, "a.md", SMALL), text).text == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The command should print the version.", ['"should print" to "will print".']),
        ("Hard bounces should never be resent.", ['"should never be" to "must never be".']),
        ("1. The device should be locked.", ['"should be" to "must be".']),
        ("1. You should see a prompt.", ['"should see" to "will see".']),
        ("Your hook should return within 5 seconds.", ['"should return" to "is expected to return".']),
        ("We should probably ask first.", ['"We should probably ask" to "It is probably best to ask".']),
        ("The site went down. Users could still call us.", ['"could still call" to "were still able to call".']),
        ("The list is long. A scan could stop the job.", ['"could stop" to "can stop".']),
        ("The web team is adding a check.", ['"is adding" to "will add".']),
        ("The pool had been sized for 20 workers.", ['"had been sized" to "was sized".']),
        (
            "Between 07:40 and 08:25 UTC, login codes sent by SMS were being delayed by up to 12 minutes.",
            ['"were being delayed" to "were delayed".'],
        ),
        ("You must switch the unit, making sure that it is off.", ['"unit, making" to "unit. Make".']),
        (
            "I see that autosave runs on the main thread, freezing the game.",
            ['"thread, freezing the" to "thread. This freezes the".'],
        ),
        (
            "Files are slow, so request them early when they are large.",
            [
                '"slow, so request them early when they are large" to '
                '"slow. So when they are large, request them early".'
            ],
        ),
        ("The workers could not connect.", ['"could not connect" to "were not able to connect".']),
        ("The files had been deleted.", ['"had been deleted" to "were deleted".']),
        ("The server was not sending logs.", ['"was not sending" to "did not send".']),
        ("We are adding an alert.", ['"are adding" to "will add".']),
        ("A deploy removed the step, causing an outage.", ['"step, causing an" to "step. This caused an".']),
        ("Add a key, making sure that it is long.", ['"key, making" to "key. Make".']),
        (
            "The import put many rows in the queue of the main region, and because there were only two workers, "
            "the mail of each customer waited behind those rows.",
            ['"region, and because" to "region. Because".'],
        ),
        ("I would suggest a smaller batch.", ['"would suggest" to "suggest".']),
        ("Run the import, watching the log.", ['"import, watching the" to "import. Watch the".']),
        ("The workers poll the queue, skipping old jobs.", ['"queue, skipping" to "queue. They skip".']),
        ("Start again if you need them.", ['"Start again if you need them" to "If you need them, start again".']),
        (
            "The scheduler reads the queue at the start of each minute of the day, because the workers in the "
            "main region have no way to send it a message.",
            ['"day, because the" to "day. This is because the".'],
        ),
    ],
)
def test_a_small_model_gets_exact_words(text, expected):
    assert hints(text) == expected
    assert hints(text, Settings()) != expected


@pytest.mark.parametrize(
    "text",
    [
        "The service has been stable since Monday.",
        "We have now routed the alerts.",
        "If the job had failed, we lost the rows.",
        "The job is overwriting the file.",
        "The server was running.",
        "The job was reading the file when the disk failed.",
        "Should the job stop?",
        "Workers should not share a disk.",
        "That tag should stay private.",
        "The job might not finish.",
        "You may use a proxy. The call may fail.",
        "We could have used a filter.",
        "We would rather wait than fail.",
        "Use the spare key only when it is safe.",
        "The rows are copied by the job, skipping old ones.",
        "If the queue of the main region is full at the start of the day, the scheduler stops each new job, "
        "and the workers send a message to the owner.",
    ],
)
def test_there_is_no_suggestion_that_would_change_the_meaning(text):
    assert not any('" to "' in hint for hint in hints(text))
