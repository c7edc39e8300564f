"""A refusal of one sentence keeps the good sentences of its passage."""

import pytest

import plainly
from plainly import Answer, Settings
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee.steps import start
from tests.support.model_writers import tagged
from tests.support.reviews import is_review, review

FIRST, SECOND, THIRD = "The lock is old; the worker renews it.", "The job waits 5 seconds; it stops.", "The log closes."
TEXT = f"{FIRST} {SECOND} {THIRD}\n"
GOOD = "The lock is old. The worker renews it."
PARTLY_REPAIRED = f"{GOOD} {SECOND} {THIRD}\n"


@pytest.mark.parametrize(
    "bad", ["The job waits 6 seconds. It stops.", "The job waits 5 seconds. It does not stop.", "The job stops."]
)
def test_the_guard_refuses_only_the_faulty_sentence(bad):
    state = record(start(TEXT, "a.md", Settings()), {"p1": f"{GOOD} {bad} {THIRD}"})
    assert (state.text, state.phase, len(state.refused)) == (PARTLY_REPAIRED, "reworking", 1)
    assert "keeps the sentences" in state.refused[0].reasons[-1]
    assert build_requests(state)[0].passages == {"p1": PARTLY_REPAIRED.strip()}


def test_a_sentence_that_the_rewrite_lost_comes_back():
    text = f"{FIRST} {SECOND} The port is 8080.\n"
    state = record(start(text, "a.md", Settings()), {"p1": f"{GOOD} The job waits 5 seconds. It stops."})
    assert state.text == text.replace(FIRST, GOOD)


class WriterAndReviewer:
    def __init__(self, *reviewers):
        self.reviewers, self.reviews = reviewers, 0

    def write(self, request):
        if not is_review(request.prompt):
            return Answer(tagged({"p1": f"{GOOD} The job waits 5 seconds. It ends. {THIRD}"}))
        self.reviews += 1
        return Answer(self.reviewers[self.reviews - 1](request.prompt))


def refuse(words):
    return lambda prompt: review(prompt, changed=[words])


@pytest.mark.parametrize(
    ("second_review", "text"),
    [(review, PARTLY_REPAIRED), (refuse("The worker renews"), TEXT), (lambda prompt: "No verdict.", TEXT)],
)
def test_what_is_left_of_a_text_that_the_reviewer_refused_needs_a_review_of_its_own(second_review, text):
    model = WriterAndReviewer(refuse("It ends"), second_review)
    assert (plainly.rewrite(TEXT, writer=model, review=True, max_attempts=1).text, model.reviews) == (text, 2)


def test_a_refusal_that_quotes_no_change_keeps_nothing():
    model = WriterAndReviewer(lambda prompt: review(prompt, worse=["It ends"]))
    assert (plainly.rewrite(TEXT, writer=model, review=True, max_attempts=1).text, model.reviews) == (TEXT, 1)
