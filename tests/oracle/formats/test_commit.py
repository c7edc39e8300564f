import pytest

from tests.support.outlines import directives, places, prose

KIND = "commit-message"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("feat(may;be)!: add `a;`\n\nOne\ntwo.\n\n- Three", "add § | One two. | Three"),
        ("[PATCH] net/ipv4: fix it", "fix it"),
        ("\n# it's a comment\nFix it\nNo blank line.\n# a; b\nMore.", "Fix it | No blank line. | More."),
        (
            "Fix it\n\nText.\n\nCloses #1\nBREAKING CHANGE: a;\n  b;\n\nSigned-off-by: O'Neil <a@b.c>\n",
            "Fix it | Text.",
        ),
        ("Fix it\n\nNote: this is text.\n\nSo is this.", "Fix it | Note: this is text. | So is this."),
        ("Fix it\n\nText.\nCo-authored-by: A; B", "Fix it | Text."),
        ("Fix it\n# ------------------------ >8 ------------------------\nit's; a diff", "Fix it"),
        ("Fix it\n\ndiff --git a/b b/b\n+it's; a diff", "Fix it"),
        ("Merge branch 'it-may' into main\n\nConflicts:\n\ta;b", ""),
        ("Merge pull request #1 from a/b\n\nText.", "Text."),
        ("Merge the two lists", "Merge the two lists"),
        ('Revert "Don\'t; stop"\n\nThis reverts commit 0123abcd.\n\nText.', "Text."),
        ("fixup! Don't stop", ""),
        ("Fix it\n\nText.\n\n(cherry picked from commit 0123abcd)", "Fix it | Text."),
        ("Fix it\n\n    a; b", "Fix it"),
        ("", ""),
    ],
)
def test_prose(text, expected):
    assert prose(text, KIND) == expected


def test_the_subject_stays_on_one_line():
    assert places("fix: stop it\n\nText.\n", KIND) == [
        ("stop it", "subject", "line", ""),
        ("Text.", "paragraph", "blocks", ""),
    ]


def test_a_directive_in_a_comment_line():
    text = "Fix it\n\n# plainly-disable-next-line semicolon\nOne; two."
    assert directives(text, KIND) == [("plainly-disable-next-line", "semicolon")]
    assert prose(text, KIND) == "Fix it | One; two."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#123 Fix it\n\nSee\n#45 too.", "Fix it | See #45 too."),
        ("#123 fix(parser): stop it", "stop it"),
        ("Fix it\n\n# One; two\nThree.", "Fix it | One; two | Three."),
        ("Fix it\n\n# -------- >8 --------\n\nText.", "Fix it | -------- >8 -------- | Text."),
        ("Fix it\n\n# Conflicts:\n#\ta;b", "Fix it"),
        ("Fix it\n\n# plainly-disable semicolon\n\ndiff --git a/b b/b\n+it's; a diff", "Fix it"),
    ],
)
def test_a_stored_message_has_no_comments(text, expected):
    assert prose(text, "stored-message") == expected
