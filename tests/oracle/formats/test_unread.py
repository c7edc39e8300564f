import pytest

import plainly

FAULT = "It isn't here.\n"


@pytest.mark.parametrize("path", ["a.tex", "A.TEX", "a.org", "a.rnw", "ls.1", "a.lua", "Makefile", "a.po"])
def test_known_markup_and_code_are_not_plain_text(path):
    assert plainly.fix(FAULT, path).text == FAULT
    assert plainly.fix(FAULT, path, kind="text").text == "It is not here.\n"


@pytest.mark.parametrize("path", ["README", "NOTES", "NEWS-2.1", "draft.notes"])
def test_a_name_that_says_nothing_is_plain_text(path):
    assert plainly.fix(FAULT, path).text == "It is not here.\n"
