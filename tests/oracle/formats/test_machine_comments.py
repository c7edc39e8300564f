"""Comments that a program reads, and layout that a program reads or shows."""

import pytest

import plainly
from tests.support.words import flagged

# In each file, only the sentence with "can't" is prose.
FILES = {
    "a_test.go": "// It can't fail.\nfunc ExampleA() {\n\t// output: it isn't here\n\t//\n\t// and it isn't there\n}\n",
    "b_test.go": "func ExampleB() {\n\t// It can't fail.\n\t// Unordered output: it isn't here\n}\n",
    "c.go": "// It can't fail.\npackage c\n\n// #error this isn't a target\n/* so it isn't built */\nimport \"C\"\n",
    "d.go": "// It can't fail.\npackage d\n\nimport (\n\t// #warning it isn't fast\n\t\"C\"\n)\n",
    "e.go": "// It can't fail.\nvar a = b() // want `it isn't used`\n",
    "a.c": "// RUN: cc %s | FileCheck --check-prefix=SLOW\n// It can't fail.\n// SLOW: the loop isn't unrolled\n",
    "b.c": "// It can't fail.\n// CHECK-NEXT: it isn't used\nint a; // expected-warning {{it isn't used}}\n",
    "a.rs": "// It can't fail.\nlet a = b; //~ ERROR the trait isn't there\n",
    "a.py": "# It can't fail.\nf(1)  # E: the type isn't right\n",
    "b.py": "# /// script\n# note = it isn't here, and the rest is data\n# ///\n# It can't fail.\n",
    "d.py": "# It can't fail.\nprint(\"it isn't on\")  # it isn't on\n",
    "f.go": "// Leverage returns the ratio. It can't fail.\nfunc Leverage() {}\n",
    "c.rs": "// It can't fail.\n#[derive(displaydoc::Display)]\nenum E {\n    /// the file isn't there\n    A,\n}\n",
    "COMMIT_EDITMSG": "Link it\n\nIt can't fail now. It said\n\n  ld: couldn't find the library\n",
    "a.rb": "# It can't fail.\nputs a # => it isn't here\n",
    "a.ts": "// It can't fail.\nf(); // Expected output: it isn't here\n",
    "c.py": 'def f():\n    """It can\'t fail.\n\n    \\b\n    It isn\'t wrapped; it stays.\n    Read on.\n    """\n',
    "a.sh": "# It can't fail.\n#\n# -f, --force  Don't ask; it overwrites.\n# -q           Stop if it isn't there.\n",
    "a.txt": "It can't fail.\n\nfast    It doesn't check.\nsafest  It isn't quick.\n",
    "b.rs": "/// It can't fail. See [why it isn't\n/// slow][] and [so it isn't].\n///\n"
    "/// [why it isn't slow]: a.html\n/// [So it isn't]: b.html \"Title\"\nfn a() {}\n",
}


@pytest.mark.parametrize("path", FILES)
def test_only_the_prose_changes(path):
    text = FILES[path]
    assert [finding.words for finding in plainly.lint(text, path) if finding.severity == "error"] == ["can't"]
    assert plainly.rewrite(text, path, writer="builtin").text == text.replace("can't", "cannot")


def test_a_comment_in_a_box_keeps_its_border():
    text = "########################\n# Don't run it twice.  #\n########################\n"
    assert flagged("contraction", text, "a.sh") == ["Don't"]
    assert plainly.fix(text, "a.sh").text == text


def test_two_spaces_after_a_sentence_make_no_table():
    assert flagged("contraction", "It is on.  It isn't loud.\nIt is up.  It isn't hot.\n", "a.txt") == ["isn't"] * 2


def test_a_writer_cannot_delete_a_hard_line_break():
    class Writer:
        def write(self, request):
            return plainly.Answer('<rewrite id="p1">If the door sticks, ring the bell.</rewrite>')

    text = "Ring the bell\\\nif the door sticks.\n"
    result = plainly.rewrite(text, writer=Writer(), max_attempts=1)
    assert (result.text, len(result.refused)) == (text, 1)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", 'def f(a):\n    """Close the file if the write fails."""\n'),
        ("a.py", 'def f(a):\n    """Load it.\n\n    :param a: Skip the file if the read fails.\n    """\n'),
        ("a.ts", "/** Close the file if the write fails. */\nfunction f() {}\n"),
        ("a.rs", "/// Close the file if the write fails.\nfn f() {}\n"),
        ("a.rb", "# Return true if the name is a codec.\ndef f; end\n"),
        ("a.md", "Note the date when the key expires.\n"),
        ("a.md", "Write down the moment when the light turns red.\n"),
        ("a.md", "Work out if the disk is full.\n"),
        ("a.md", "Use a hook that cancels the job if the disk is full.\n"),
        ("a.md", "Use a table rather than if statements to pick a mode.\n"),
        ("a.md", "Examine if the disks fill up.\n"),
        ("a.md", "Run `probe`, which exits with 1 if the port is shut.\n"),
        ("a.md", "Write a function that returns zero if the list is empty.\n"),
    ],
)
def test_a_clause_that_is_no_condition_of_an_instruction(path, text):
    assert flagged("trailing-condition", text, path) == []
