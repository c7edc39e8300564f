"""What a writer or a driving agent sends back."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

import plainly
from plainly.rewrite_loop.attempt.answers import read_answer
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.sessions.submission import record_submission

TAGS = [
    "</passage>",
    "</passage-2>",
    '<passage id="p2">',
    "</rewrite>",
    "</rewrite-3>",
    '<rewrite id="p1">',
    "</page>",
    "</findings>",
    '<leave id="p1" words=";">',
]
quoted = st.lists(st.sampled_from([*TAGS, "{{ 1 }}", "{% a %}", "\x1b[2J", "\\1", " a "]), max_size=4).map("".join)
chatter = st.lists(st.sampled_from(["Sure!", "\n", "```", "<b>", "</rewrite>", "<rewrite", '"']), max_size=4).map(
    "".join
)

TEXT = "# Locks\n\nThe lock is old; the worker renews it.\n\n```\nit's; code\n```\n"
json_values = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "The lock is old. The worker renews it.", "\ud800", "\0"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["passages", "leave", "p1", "\udc00"]), inner)
    ),
    max_leaves=4,
)


@given(quoted, quoted, chatter)
def test_a_text_with_our_own_tags_goes_to_a_writer_and_comes_back_whole(first, second, chatter):
    passages = {"p1": f"It is `a{first}`; it is late.", "p2": f"It is `b{second}`; it is slow."}
    [request] = build_requests(referee.start("\n\n".join(passages.values()), "a.md", plainly.Settings()))
    suffix = re.match(r"<page(\S*) ", request.prompt)[1]
    frames = re.findall(rf'<passage{suffix} id="(\w+)">\n(.*?)\n?</passage{suffix}>', request.prompt, re.DOTALL)
    assert frames == list(passages.items())
    answers = [f'<rewrite{suffix} id="{key}">{text}</rewrite{suffix}>' for key, text in passages.items()]
    assert read_answer(request, chatter.join(["", *answers, ""])) == (passages, [])


@given(json_values, st.sampled_from(["@", '{"passages": @}', '{"passages": {"p1": @}}', "@,", TEXT + "@"]))
def test_any_submission_is_one_attempt_or_a_clear_error(value, frame):
    state = referee.start(TEXT, "a.md", plainly.Settings())
    try:
        [state] = record_submission([state], frame.replace("@", json.dumps(value)))
    except plainly.PlainlyError as error:
        assert "No attempt was used" in str(error)
    else:
        assert state.attempt == 1
        assert state.text in (TEXT, TEXT.replace("; the", ". The"))
