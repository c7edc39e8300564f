import pytest

from tests.support.outlines import directives, places, prose


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One\ntwo.\n \t\nThree *a* <b>.", "One two. | Three *a* <b>."),
        ("List:\n- One\n  two\n* Three\n  • Four\n1) Five\n2. Six", "List: | One two | Three | Four | Five | Six"),
        ("The port is\n80. It is open.", "The port is 80. It is open."),
        ("Run:\n\n    a; b\n\n\tc; d\n\nThen:\n    e; f\nDone.", "Run: | Then: | Done."),
        ("1.  One\n\n    Two\n\n        code;", "One | Two"),
        ("Title; a\n========\nText.\n\n-----\nB; c\n-----\n\n# D; e", "Text."),
        ("Use `a; b` and a ` tick.", "Use § and a ` tick."),
        ("One\n$ a; b \\\n  c;\nTwo\n>>> a; b\nc;\n\nThree", "One | Two | Three"),
        ("```\na;\n\nb;\n```\nText.", "Text."),
        ("> a;\n> b;\n\n| c; |\n+----+\n\nText.", "Text."),
    ],
)
def test_prose(text, expected):
    assert prose(text, "text") == expected


def test_places():
    assert places("Title\n-----\n  One\n  two\n\n 1. Three", "text") == [
        ("Title", "heading", "line", ""),
        ("One\n  two", "paragraph", "blocks", "  "),
        ("Three", "item", "blocks", "    "),
    ]


@pytest.mark.parametrize("form", ["@", "# @", "// @", "<!-- @ -->"])
def test_a_directive_stands_on_a_line_of_its_own(form):
    text = "One.\n" + form.replace("@", "plainly-disable semicolon") + "\nUse plainly-disable here."
    assert directives(text, "text") == [("plainly-disable", "semicolon")]
    assert prose(text, "text") == "One. | Use plainly-disable here."
