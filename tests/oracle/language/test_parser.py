import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainly
from plainly.oracle.language import parse
from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.mood import is_instruction
from plainly.oracle.prose import ATOM
from tests.support.words import RULES


@pytest.mark.parametrize(
    "text",
    [
        "Restart the server.",
        f"Set {ATOM} to true.",
        f"Use {ATOM}.",
        "Install dependencies.",
        "First, back up the database.",
        "To enable it, set the flag.",
        "If the job fails, check the log.",
        "Do not delete the key.",
        "Never share the token.",
        "Please wait.",
        "Be careful.",
        "Note: run it twice.",
        "STOP THE PUMP.",
    ],
)
def test_instructions(text):
    assert is_instruction(parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "The server restarts.",
        "Log files rotate each day.",
        "Test coverage is low.",
        "Use of the flag is optional.",
        f"Function {ATOM} returns a list.",
        "Cache entries that nobody reads will expire.",
        "Returns the size.",
        "It can read, write or delete files.",
        "Do you need a key?",
        "To run it, you need a key.",
        "",
    ],
)
def test_statements(text):
    assert not is_instruction(parse(text))


def test_a_repaired_imperative_holds_only_the_words_of_the_text():
    words = parse(f"Use {ATOM}.")
    assert [(word.i, word.text, word.dep, word.head.i) for word in words] == [
        (0, "Use", "ROOT", 0),
        (1, ATOM, "dobj", 0),
        (2, ".", "punct", 0),
    ]


def test_the_lemma_is_the_common_verb():
    words = parse("We installed it, and it is routing calls and syncing files.")
    assert [word.lemma for word in words if word.pos == "VERB"] == ["install", "route", "sync"]


@pytest.mark.parametrize(
    ("lemma", "tag", "form"), [("go", "VBD", "went"), ("try", "VBZ", "tries"), ("stop", "VBG", "stopping")]
)
def test_inflection(lemma, tag, form):
    assert inflect(lemma, tag) == form


PIECES = "Set it is has been being running you must if when may not don't it's 'd made and to , ; : ( ) [ ] - ? . `x`"


@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=12).map(" ".join))
def test_any_row_of_words_gets_findings_in_bounds_and_stable_fixes(text):
    assert all(0 <= f.span.start < f.span.end <= len(text) for f in plainly.lint(text, select=RULES))
    result = plainly.fix(text, unsafe=True).text
    assert plainly.fix(result, unsafe=True).text == result
