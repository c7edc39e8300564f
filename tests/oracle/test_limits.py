import pytest

import plainly
from plainly.limits import MAX_FILE_BYTES, MAX_MARKS_IN_A_ROW, MAX_NESTING, MAX_SENTENCE_CHARACTERS
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.referee import steps as referee
from tests.support.command import plainly as command

LONG_SENTENCE = "word " * (MAX_SENTENCE_CHARACTERS // 5 + 1)
PAST_A_LIMIT = {
    "a.md": "- " * (MAX_NESTING + 1) + "Text.",
    "a.mdx": "> " * (MAX_NESTING + 1) + "Text.",
    "a.rst": "- " * (MAX_NESTING + 1) + "Text.",
    "a.txt": LONG_SENTENCE,
    "a.html": f"<p>{LONG_SENTENCE}</p>",
    "a.py": f"# The {LONG_SENTENCE}",
    "a.sh": "[a](" * 2000,
    "marks.md": "It is " + "([" * (MAX_MARKS_IN_A_ROW // 2 + 1) + "; it is late.",
    "large.md": "Text.\n\n" * (MAX_FILE_BYTES // 7 + 1),
}


@pytest.mark.parametrize("arguments", [["lint"], ["fix", "--write"], ["rewrite", "--writer", "builtin", "--write"]])
def test_a_file_past_a_limit_is_named_and_the_other_files_run(project, arguments):
    for name, text in {**PAST_A_LIMIT, "good.md": "It isn't late.\n"}.items():
        (project / name).write_text(text)
    outcome = command(*arguments, *PAST_A_LIMIT, "good.md")
    refusals = [line.split(":")[1].strip() for line in outcome.err.splitlines() if "over the limit of" in line]
    assert (outcome.code, sorted(refusals)) == (2, sorted(PAST_A_LIMIT))
    assert "good.md" in outcome.out
    assert all((project / name).read_text() == text for name, text in PAST_A_LIMIT.items())


@pytest.mark.parametrize(("name", "marker"), [("a.md", "- "), ("a.mdx", "1. "), ("a.rst", "- ")])
def test_text_at_the_deepest_level_is_read(name, marker):
    assert plainly.fix(marker * MAX_NESTING + "It isn't lost.", name).text.endswith(" It is not lost.")


def test_many_fixes_that_break_the_structure_do_not_stop_the_others():
    pair = "It is a\n**- long dash** here.\n\nIt {} late.\n\n"
    assert plainly.fix(pair.format("isn't") * 60).text == pair.format("is not") * 60


def test_many_rewrites_that_break_the_structure_do_not_stop_the_others():
    state = referee.start("It is late; it is slow.\n\n" * 80, "a.md", plainly.Settings())
    answers = ["It is late. It is slow.", "It is late.\n\n# It is slow."]
    state = record(state, {passage.id: answers[index % 2] for index, passage in enumerate(state.passages)})
    assert state.text == "It is late. It is slow.\n\nIt is late; it is slow.\n\n" * 40


@pytest.mark.parametrize("name", ["a.zsh", "a.pl"])
def test_many_heredocs_on_one_line_are_read(name):
    text = "cat " + "<<A " * 2000 + "# It isn't late.\n# It isn't prose.\nA\n"
    assert [found.line for found in plainly.lint(text, name, select=["contraction"])] == [1]


@pytest.mark.parametrize(("name", "line"), [("a.sh", "a='🚀é' # @\n"), ("a.ts", "a = '🚀é'; // @\n")])
def test_a_long_script_is_read_across_the_chunks_of_its_parser(name, line):
    text = "".join(line.replace("é", "é" * (number % 7)) for number in range(1500))
    found = plainly.lint(text.replace("@", "It isn't."), name, select=["contraction"])
    assert [(one.line, one.words) for one in found] == [(number, "isn't") for number in range(1, 1501)]
