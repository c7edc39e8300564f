import re

import pytest

import plainly
from plainly import Answer, Request, Settings, WriterError
from plainly.prompts import render, skill
from plainly.rewrite_loop.attempt.answers import read_answer
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee.steps import start
from plainly.settings.rewrite import Rewrite, Style, StyleExample
from tests.support.model_writers import EditingWriter, split_semicolons

TEXT = "The job waits 5 seconds; it stops.\n\nThe disk is clean.\n\nThe log is full; the job fails.\n"


def test_one_request_has_all_failing_passages_in_their_page():
    (request,) = build_requests(start(TEXT, "a.md", Settings()))
    assert list(request.passages.values()) == ["The job waits 5 seconds; it stops.", "The log is full; the job fails."]
    assert request.prompt.startswith("<")
    assert "</findings>\n\nThe disk is clean.\n\n<passage" in request.prompt


def test_a_large_model_gets_the_message_of_the_rule_once_and_no_hint():
    state = start(TEXT, "a.md", Settings())
    (request,) = build_requests(state)
    assert request.prompt.count(state.findings[0].message) == 1
    assert request.prompt.count('- ";" (semicolon)') == 2
    assert "seconds. It" not in request.prompt


def test_the_writer_sees_the_warnings_and_the_safe_fixes_of_a_passage():
    text = "It doesn't wait.\n\nThe key is checked by the gateway; it isn't stored.\n"
    notes = build_requests(start(text, "a.md", Settings()))[0].prompt.partition("<findings>")[2]
    assert '- Warning: "is checked" (passive-voice)' in notes
    assert """- Safe fixes already made: "isn't" to "is not".\n""" in notes


@pytest.mark.parametrize(
    ("path", "kind", "text"),
    [
        ("a.py", None, 'TOKEN = "secret"\n# The disk is clean.\nrun("secret")\n# The log is full; the job fails.\n'),
        ("a.html", None, "<script>secret()</script><p>The disk is clean.</p><p>The log is full; the job fails.</p>"),
        ("m", "commit-message", "The disk is clean\n\nThe log is full; the job fails.\n\n# On branch secret\n"),
    ],
)
def test_the_code_around_prose_stays_out_of_the_request(path, kind, text):
    (request,) = build_requests(start(text, f"secret/{path}", Settings(), kind=kind))
    assert "The disk is clean" in request.prompt
    assert "secret" not in request.prompt


def test_a_large_page_gives_its_opening_its_outline_and_the_section():
    sections = [f"## Part {number}\n\n" + f"Step {number} runs on the main host.\n\n" * 20 for number in range(60)]
    sections[40] += "The log is full; the job fails.\n\n"
    (request,) = build_requests(start("# Jobs\n\nThese are our rules.\n\n" + "".join(sections), "a.md", Settings()))
    assert all(words in request.prompt for words in ("These are our rules.", "## Part 7\n", "## Part 59\n", "Step 40 "))
    assert not any(words in request.prompt for words in ("Step 39 ", "Step 41 "))


@pytest.mark.parametrize("saved", [lambda text: text.replace("\n", "\r\n"), lambda text: "\ufeff" + text])
def test_a_page_as_people_save_it_gives_the_same_request(saved):
    text = f"# Jobs\n\nThe disk\nis clean.\n\n```\nrun\n```\n\n{TEXT}"
    assert build_requests(start(saved(text), "a.md", Settings())) == build_requests(start(text, "a.md", Settings()))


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
    assert '<passage-2 id="p1">' in request.prompt
    answer = '<rewrite-2 id="p1">Write `</passage>` and `</rewrite>` here. It works.</rewrite-2>'
    assert read_answer(request, answer).texts == {"p1": "Write `</passage>` and `</rewrite>` here. It works."}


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
    assert read_answer(Request("", "", dict.fromkeys(ids.split(), "")), answer).texts == candidates


def test_the_worked_examples_of_the_prompt_pass_the_referee():
    examples = re.findall(r"Old: (.*)\nAnswer: <rewrite .*?>(.*)</rewrite>", render("small_examples.j2"))
    assert len(examples) >= 2
    for old, new in examples:
        state = record(start(old, "a.md", Settings()), {"p1": new})
        assert (state.phase, state.refused) == ("clean", [])


@pytest.mark.parametrize("small_model", [False, True])
def test_no_prompt_has_a_formula_for_a_modal(small_model):
    settings = Settings(rewrite=Rewrite(small_model=small_model))
    requests = build_requests(start("You should wait. It may not fail. It might stop.\n", "a.md", settings))
    assert "we recommend" not in " ".join([skill(settings), *(one.system + one.prompt for one in requests)]).lower()
    assert not any("possible that" in one.prompt for one in requests)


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
