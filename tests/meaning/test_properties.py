"""What holds for each text."""

from string import ascii_lowercase

from hypothesis import assume, given
from hypothesis import strategies as st

import plainly
from evals.common import DATA
from evals.common.records import read_records
from evals.rewrite.arms import Draft

DRAFTS = [draft.text for draft in read_records(DATA / "drafts-tuning.jsonl", Draft)]
FRAMES = st.sampled_from(
    [
        "The limit is {}.",
        "{} is the default, and it must not change.",
        "If the check fails (see {}), stop the job.",
        "Do these steps:\n\n1. Open the form.\n2. Enter {} in the field.",
        "- **Value:** {}\n- Owner: the platform team",
    ]
)
NAMES = st.text(ascii_lowercase, min_size=1, max_size=8)
NUMBERS = st.builds(
    "{}{}{}".format,
    st.integers(0, 10**6),
    st.sampled_from(["", ".5", ".25"]),
    st.shared(st.sampled_from(["", "%", " ms", " GB", " minutes", " rows"])),
)
CODE = st.builds("`{}{}{}`".format, NAMES, st.sampled_from(["", " --", ".", "_", "=", "/"]), NAMES)
URLS = st.builds(
    str.format, st.shared(st.sampled_from(["{}", "<{}>", "[the page]({})"])), NAMES.map("https://example.com/{}".format)
)
SCRAPS = st.lists(
    st.sampled_from([*"`*_[]()<>{}\"'.,:;-#$|\\\n\r\0\ufffc\ufeff²İß", " ", "if", "not", "1.", "5 V", "and", "the job"])
    | st.text(max_size=3)
).map("".join)


def kinds(frame, old, new):
    assume(old != new)
    return {breach.kind for breach in plainly.guard(frame.format(old), frame.format(new))}


@given(FRAMES, NUMBERS, NUMBERS)
def test_each_changed_number_is_caught(frame, old, new):
    assert "number" in kinds(frame, old, new)


@given(FRAMES, CODE, CODE)
def test_each_changed_code_span_is_caught(frame, old, new):
    assert "code" in kinds(frame, old, new)


@given(FRAMES, URLS, URLS)
def test_each_changed_url_is_caught(frame, old, new):
    assert kinds(frame, old, new) & {"link", "code"}


@given(st.sampled_from(DRAFTS))
def test_a_text_passes_against_itself(text):
    # Equal texts skip the checks. A byte order mark makes them run.
    assert plainly.guard(text, f"\ufeff{text}") == []


@given(SCRAPS, SCRAPS)
def test_any_two_texts_give_breaches_of_one_line(source, rewrite):
    assert all(len(breach.message.splitlines()) == 1 for breach in plainly.guard(source, rewrite))
