import pytest

from tests.support.command import plainly
from tests.support.repository import save

pytestmark = pytest.mark.usefixtures("project")
CLEAN, AS_TYPED = "café's menu", "cafe\u0301’s\u00a0menu"


def lint(settings, listed=""):
    save({"plainly.toml": f'select = ["unapproved-word"]\n{settings}', "list.txt": listed})
    return plainly("lint", "--format", "json", "a.md")


@pytest.mark.parametrize("in_text", [CLEAN, AS_TYPED])
@pytest.mark.parametrize("in_list", [CLEAN, AS_TYPED])
def test_the_way_a_word_is_typed_does_not_matter(in_text, in_list):
    save({"a.md": f"Read the {in_text}.\n"})
    assert lint('words.approved-file = "list.txt"', f"\ufeffread\r\nthe  # An article.\r\n{in_list}").code == 0
    assert lint('words.unapproved-file = "list.txt"', f"{in_list}\t= card  # Short.").code == 1
    assert lint(f'words.lists.unapproved-word.add = ["{in_list}"]').code == 1
    assert lint(f'words.approved = ["read", "the"]\nwords.glossary = ["{in_list}"]').code == 0


@pytest.mark.parametrize("line", ["shut\tclose", "shut, close", "shut -> close", "shut => close", "shut: close", "= a"])
@pytest.mark.parametrize("key", ["approved-file", "unapproved-file"])
def test_a_line_in_another_form_is_an_error(key, line):
    outcome = lint(f'words.{key} = "list.txt"', f"# Words\n{line}\n")
    assert outcome.code == 2
    assert "list.txt:2: write" in outcome.err


@pytest.mark.parametrize("listed", ["", "# Words\n"])
def test_an_approved_list_with_no_words_is_an_error(listed):
    outcome = lint('words.approved-file = "list.txt"', listed)
    assert outcome.code == 2
    assert "list.txt has no words" in outcome.err
