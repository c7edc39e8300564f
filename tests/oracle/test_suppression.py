import pytest

import plainly

FAULT = "It may stop; it waits."


def found(text, path="a.md"):
    return [(finding.rule, finding.line) for finding in plainly.lint(text, path)]


@pytest.mark.parametrize(
    ("path", "comment", "prose"),
    [
        ("a.md", "<!-- {} -->", "{}"),
        ("a.mdx", "{{/* {} */}}", "{}"),
        ("a.html", "<!-- {} -->", "<p>{}</p>"),
        ("a.rst", ".. {}", "{}"),
        ("a.txt", "{}", "{}"),
        ("a.py", "# {}", "# {}"),
        ("a.go", "// {}", "// {}"),
    ],
)
@pytest.mark.parametrize("name", ["plainly-disable-next-line", "ste-disable-next-line"])
def test_each_format_has_a_directive_for_the_next_line(path, comment, prose, name):
    text = f"{comment.format(f'{name} semicolon, banned-modal')}\n{prose.format(FAULT)}\n\n{prose.format(FAULT)}\n"
    assert found(text, path) == [("banned-modal", 4), ("semicolon", 4)]


def test_only_our_own_form_skips_a_blank_line():
    assert found(f"<!-- plainly-disable-next-line semicolon -->\n\n{FAULT}\n") == [("banned-modal", 3)]
    assert len(found(f"<!-- ste-disable-next-line semicolon -->\n\n{FAULT}\n")) == 2


@pytest.mark.parametrize("end", ["plainly-enable", "plainly-enable semicolon"])
def test_a_block_ends_at_its_enable(end):
    block = f"<!-- plainly-disable semicolon -- a legal text -->\n\nIt is off; so.\n\n<!-- {end} -->"
    text = f"It is on; so.\n\n{block}\n\nIt is on; so.\n"
    assert found(text) == [("semicolon", 1), ("semicolon", 9)]


def test_a_file_directive_works_from_any_line_and_takes_an_alias():
    assert found("The file was written by the job.\n\n<!-- plainly-disable-file passive -->\n") == []


def test_a_directive_in_code_or_prose_is_only_text():
    directive = "<!-- plainly-disable-file semicolon -->"
    text = f"```\n{directive}\n```\n\nWrite `{directive}`; it works.\n"
    assert found(text) == [("semicolon", 5)]


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("plainly-disable-next-line", "Name the rules"),
        ("plainly-disable semicolin", '"semicolon"'),
        ("plainly-disable-nextline semicolon", '"plainly-disable-next-line"'),
    ],
)
def test_a_directive_that_does_nothing_is_a_finding(directive, message):
    (finding,) = plainly.lint(f"<!-- {directive} -->\n")
    assert (finding.rule, finding.column) == ("invalid-suppression", 6)
    assert message in finding.message
