import re

import pytest

import plainly
from plainly import Answer, Request, Settings, WriterError
from plainly.prompts import render, skill
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.attempt.requests import build_requests, read_answer
from plainly.rewrite_loop.referee.steps import start
from plainly.settings.rewrite import Rewrite, Style, StyleExample
from tests.support.model_writers import EditingWriter, split_semicolons

TEXT = "The job waits 5 seconds; it stops.\n\nThe disk is clean.\n\nThe log is full; the job fails.\n"


def test_one_request_has_all_failing_passages_with_findings_and_context():
    (request,) = build_requests(start(TEXT, "a.md", Settings()))
    assert list(request.passages.values()) == ["The job waits 5 seconds; it stops.", "The log is full; the job fails."]
    assert request.prompt.startswith("<")
    assert 'Change "seconds; it stops" to "seconds. It stops"' in request.prompt
    assert "The disk is clean.</context>" in request.prompt


def test_requests_split_and_share_their_system_prompt():
    first, second = build_requests(start(TEXT, "a.md", Settings(rewrite=Rewrite(passages_per_request=1))))
    assert (list(first.passages), list(second.passages)) == (["p1"], ["p2"])
    assert first.system == second.system


def test_a_refusal_goes_into_the_next_request():
    state = record(start(TEXT, "a.md", Settings()), {"p1": "The job waits. It stops."})
    assert state.refused[0].reasons[0] in build_requests(state)[0].prompt


def test_the_style_guide_and_the_active_rules_feed_the_prompt_and_the_skill():
    style = Style("Name the {{ owner }} of each step.", (StyleExample("It gets done.", "The admin does it."),))
    settings = Settings(style=style, rules={"emphasis": "off"})
    for text in (build_requests(start(TEXT, "a.md", settings))[0].system, skill(settings)):
        assert "Name the {{ owner }} of each step." in text
        assert "The admin does it." in text
        assert "- semicolon:" in text
        assert "- emphasis:" not in text


def test_a_passage_cannot_close_its_own_frame():
    (request,) = build_requests(start("Write `</passage>` and `</rewrite>` here; it works.\n", "a.md", Settings()))
    assert request.prompt.startswith('<passage-2 id="p1">')
    answer = '<rewrite-2 id="p1">Write `</passage>` and `</rewrite>` here. It works.</rewrite-2>'
    assert read_answer(request, answer) == {"p1": "Write `</passage>` and `</rewrite>` here. It works."}


@pytest.mark.parametrize(
    ("ids", "answer", "candidates"),
    [
        (
            "p1 p2",
            'Sure!\n```\n<rewrite id="p2">\nTwo.\n</rewrite><rewrite id=p1>One.</rewrite>\n```',
            {"p1": "One.", "p2": "Two."},
        ),
        ("p1 p2", '<rewrite id="p1">One.</rewrite><rewrite id="p2">Cut', {"p1": "One."}),
        ("p1 p2", "No tags.", {}),
        ("p1", "No tags.", {"p1": "No tags."}),
        ("p1", '<rewrite id="p7">Stray.</rewrite>', {}),
        ("p1", " \n", {}),
        ("p1", '\n<passage id="p1">\nWrong tag.\n</passage>', {"p1": "Wrong tag."}),
        ("p1", '<passage id="p1">\nAn echo.\n</passage>\n- Split this sentence.', {}),
    ],
)
def test_an_answer_is_read(ids, answer, candidates):
    assert read_answer(Request("", "", dict.fromkeys(ids.split(), "")), answer) == candidates


def test_the_worked_examples_of_the_prompt_pass_the_referee():
    examples = re.findall(r"Old: (.*)\nAnswer: <rewrite .*?>(.*)</rewrite>", render("examples.j2"))
    assert len(examples) >= 2
    for old, new in examples:
        state = record(start(old, "a.md", Settings()), {"p1": new})
        assert (state.phase, state.refused) == ("clean", [])


def test_a_finding_with_no_fix_gives_its_message():
    (request,) = build_requests(start("You should wait.\n", "a.md", Settings()))
    assert "We recommend" in request.prompt


def test_a_second_attempt_repairs_what_the_first_one_broke():
    writer = EditingWriter(lambda text: split_semicolons(text).replace("5", "6"), split_semicolons)
    result = plainly.rewrite(TEXT, writer=writer)
    assert (result.text, result.clean, result.attempts) == (split_semicolons(TEXT), True, 2)
    assert list(writer.requests[1].passages) == ["p1"]
    assert (result.usage.input_tokens, result.usage.cost) == (200, 0.02)


def test_a_cut_answer_is_a_failed_attempt():
    class CutWriter(EditingWriter):
        def write(self, request):
            return Answer(super().write(request).text, fault="The answer was cut.")

    result = plainly.rewrite(TEXT, writer=CutWriter(split_semicolons), max_attempts=2)
    assert (result.text, result.attempts) == (TEXT, 2)
    assert result.refused[0].reasons == ("The answer was cut.",)


def fail(text):
    raise WriterError("The server is down.")


def test_a_later_failure_keeps_the_accepted_passages():
    result = plainly.rewrite(TEXT, writer=EditingWriter(lambda text: text.replace("; it", ". It"), fail))
    assert result.text == TEXT.replace("; it", ". It")
    assert (result.clean, str(result.error)) == (False, "The server is down.")


def test_a_writer_that_never_answers_raises():
    with pytest.raises(WriterError, match="down"):
        plainly.rewrite(TEXT, writer=EditingWriter(fail))
