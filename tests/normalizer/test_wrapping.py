"""A fix makes no line wider than its paragraph."""

import textwrap

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import plainly
from plainly.normalizer import normalize
from plainly.oracle.source import Span

WRAPPED = (
    "The worker reads each job from the queue, and it doesn't wait for a lock\n"
    "on the table of results.\n"
    "The next line stays as it is.\n"
)


def test_the_last_word_moves_down_and_no_other_line_changes():
    assert plainly.fix(WRAPPED).text == (
        "The worker reads each job from the queue, and it does not wait for a\n"
        "lock on the table of results.\n"
        "The next line stays as it is.\n"
    )


def test_a_page_with_one_line_for_each_paragraph_or_sentence_gets_no_wrap():
    for gap in (" ", "\n"):
        text = gap.join(["The worker reads each job from the queue, and it doesn't wait for a lock."] * 2)
        assert plainly.fix(text).text == text.replace("doesn't", "does not")


def test_the_builtin_writer_moves_no_other_line_break():
    text = "The cache is local; each node has one. The queries are:\nSELECT a\nSELECT b\n"
    assert plainly.rewrite(text, writer="builtin").text == text.replace("; each", ". Each")


def test_a_word_that_the_author_split_at_its_hyphen_stays_split():
    text = WRAPPED.replace("a lock\non the", "a high-\nspeed")
    assert plainly.fix(text).text == text


def test_a_docstring_of_one_line_gets_no_second_line():
    text = 'def f():\n    """Turn a count of bytes into a short text for people (e.g., 5 KB)."""\n'
    assert plainly.lint(text, "a.py")
    assert plainly.fix(text, "a.py").text == text


def test_a_hard_line_break_keeps_its_place():
    text = WRAPPED.replace("a lock\n", "a lock  \n").replace("results.\n", "results, which the other workers also\n")
    assert "for a\nlock  \non the table" in plainly.fix(text).text


def test_a_comment_after_code_gets_no_fix_that_passes_the_width():
    text = "total = compute_the_total(rows, columns, limit=10)  # It doesn't count headers.\n"
    assert len(text) == 80
    assert plainly.fix(text, "a.py").text == text


def test_a_wrap_stays_inside_the_allowed_span():
    first_line = Span(0, WRAPPED.index("\n"))
    fixed = normalize(WRAPPED, "a.md", plainly.Settings(), only_in=[first_line]).text
    assert fixed == WRAPPED.replace("doesn't wait for a lock", "does not wait for a\nlock")
    word = Span(WRAPPED.index("doesn't"), WRAPPED.index(" wait"))
    assert normalize(WRAPPED, "a.md", plainly.Settings(), only_in=[word]).text == WRAPPED


SENTENCES = [
    "The job doesn't wait for the lock.",
    "Pick a store (e.g. Redis) for the results.",
    "Clear the cache of the worker if the build fails.",
    "It can't read the old file, and that is on purpose.",
    "The cache is local; each node has one.",
]


@pytest.mark.parametrize(
    ("path", "first", "rest"),
    [("a.md", "", ""), ("a.md", "- ", "  "), ("a.rst", "", ""), ("a.py", "    # ", "    # "), ("a.rs", "/// ", "/// ")],
)
@given(st.lists(st.sampled_from(SENTENCES), min_size=4, max_size=6), st.integers(70, 90), st.sampled_from("\n\r"))
def test_any_wrapped_paragraph_keeps_its_width_and_gets_the_same_words(path, first, rest, sentences, width, line_end):
    one_line = " ".join(sentences)
    lines = textwrap.wrap(one_line, width, initial_indent=first, subsequent_indent=rest)
    assume(not all(line.endswith(".") for line in lines))  # A line for each sentence is no wrap.
    fixed = plainly.fix(line_end.join(lines), path, unsafe=True).text.split(line_end)
    assert max(map(len, fixed)) <= max(map(len, lines))
    assert all(line.startswith(rest) for line in fixed[1:])
    expected = plainly.fix(first + one_line, path, unsafe=True).text
    assert " ".join(line[len(rest) :] for line in fixed) == expected[len(first) :]
