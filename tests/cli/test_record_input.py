"""`plainly record` with its input as agents and people save it."""

import json

import pytest

from tests.support.command import plainly

OLD, NEW = "The log is full; the job fails.", "The log is full. The job fails."
ANSWER = json.dumps({"passages": {"p1": NEW}}, indent=2)


@pytest.mark.parametrize("frame", ["\ufeff@", "```json\n@\n```\n", "\n```\n@\n```"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_json_in_each_form_is_read(project, frame, line_end):
    plainly("start", "-", stdin=OLD)
    assert plainly("record", stdin=frame.replace("@", ANSWER).replace("\n", line_end)).json["text"] == NEW


@pytest.mark.parametrize(
    "submission",
    [f"// Mine\n{ANSWER}", f"Here it is:\n```\n{ANSWER}\n```", ANSWER.replace('"', "'"), '{"a": ' + "[" * 100_000],
    ids=["comment", "remark", "single quotes", "deep"],
)
def test_what_is_almost_json_uses_no_attempt(project, submission):
    plainly("start", "-", stdin=OLD)
    outcome = plainly("record", stdin=submission)
    assert (outcome.code, "No attempt was used" in outcome.err) == (2, True)
    assert plainly("session", "show").json["attempt"] == 0


def test_a_whole_text_can_show_that_json_as_an_example(project):
    example = f"```json\n{ANSWER}\n```\n\n"
    plainly("start", "-", stdin=example + OLD)
    assert plainly("record", stdin=example + NEW).json["text"] == example + NEW
