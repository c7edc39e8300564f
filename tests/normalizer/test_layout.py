import pytest

from plainly import Settings
from plainly.normalizer.layout import fit_in, frame_of, take_out, usual_width
from plainly.oracle.document import read_document
from plainly.oracle.finding import Edit, apply_edits

LINE = "one two three four five six seven eight nine ten eleven twelve"


def first_passage(source, path):
    document = read_document(source, path, None, Settings().check)
    block = document.paragraphs[0].block
    return block.span, frame_of(document, block, usual_width(document), block.room, block.span.start)


def replaced(source, text, path="a.md"):
    span, frame = first_passage(source, path)
    return apply_edits(source, [Edit(span, fit_in(text, frame, span.of(source)))])


@pytest.mark.parametrize(
    ("path", "source", "text"),
    [
        ("a.md", "One two\nthree.\n", "One two three."),
        ("a.md", "\ufeff- One two\r\n  three.\r\n", "One two three."),
        ("a.md", "One two  \nthree.\n", "One two  \nthree."),
        ("a.py", "    # The job runs\n    # each day.\n", "The job runs each day."),
        ("a.ts", "/**\n * The job runs\n * each day.\n */\n", "The job runs each day."),
    ],
)
def test_a_writer_sees_no_prefix_and_no_wrap(path, source, text):
    span, frame = first_passage(source, path)
    assert take_out(span.of(source), frame) == text
    assert replaced(source, text, path) == source


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("Short.\n", f"{LINE} {LINE}.", f"{LINE} {LINE}.\n"),
        (f"{LINE}\nend.\n", f"zero {LINE} end.", f"zero {LINE[:-7]}\ntwelve end.\n"),
        (f"{LINE}\r\nend.\r\n", f"{LINE} the end.", f"{LINE}\r\nthe end.\r\n"),
        (f"- {LINE}\nlazy end.\n", f"{LINE} new end.", f"- {LINE}\nnew end.\n"),
        ("1. Do it.\n", "Do this.\n\nDo that.", "1. Do this.\n\n   Do that.\n"),
        ("- Do it.\n", "Do these:\n\n* this\n* that", "- Do these:\n  * this\n  * that\n"),
        ("Do it.\n", "Do these:\n1. this\n\n2. that\n\nThen stop.", "Do these:\n\n1. this\n2. that\n\nThen stop.\n"),
        ("!!! note\n\n    Do it.\n", "Do this.\n\nDo that.", "!!! note\n\n    Do this.\n\n    Do that.\n"),
        ("It runs.\nIt stops.\n", "It runs. It waits. It stops.", "It runs.\nIt waits.\nIt stops.\n"),
        (f"{LINE}\nend.\n", f"{LINE} - end.", f"{LINE} -\nend.\n"),
        (f"{LINE}\nend.\n", f"{LINE[:-6]}`a b c d e` end.", f"{LINE[:-7]}\n`a b c d e` end.\n"),
    ],
)
def test_new_text_takes_the_form_of_its_place(source, text, expected):
    assert replaced(source, text) == expected


def test_a_year_at_the_start_of_a_line_opens_no_list():
    assert replaced("Short.\n", "It began in\n2024. It ended.") == "It began in 2024. It ended.\n"


def test_a_comment_keeps_its_markers_and_wraps():
    new = replaced("if a:\n    # The job runs.\n    pass\n", f"{LINE} {LINE}.\n\nIt stops.", "a.py")
    rest = "three four five six seven eight nine ten eleven twelve."
    assert new == f"if a:\n    # {LINE} one two\n    # {rest}\n    #\n    # It stops.\n    pass\n"
