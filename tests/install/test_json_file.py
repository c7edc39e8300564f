import pytest

from plainly.errors import PlainlyError
from plainly.install.json_file import edit_json


def add(settings):
    settings["hooks"] = ["é"]


def remove(settings):
    settings.pop("hooks", None)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.json"


def test_edit_keeps_the_form_of_the_file_and_its_undo_gives_the_same_bytes(file):
    saved = '\ufeff{\r\n\t"a":  1}'.encode()
    file.write_bytes(saved)
    assert [edit_json(file, add), edit_json(file, add)] == [True, False]
    assert file.read_bytes().decode() == '\ufeff{\r\n\t"a": 1,\r\n\t"hooks": [\r\n\t\t"é"\r\n\t]\r\n}\r\n'
    assert file.with_name("settings.json.plainly-backup").read_bytes() == saved
    edit_json(file, remove)
    assert file.read_bytes() == saved
    assert list(file.parent.iterdir()) == [file]


def test_undo_keeps_what_the_user_changed_since(file):
    file.write_text('{"a": 1}')
    edit_json(file, add)
    file.write_text(file.read_text().replace("1", "2"))
    edit_json(file, remove)
    assert file.read_text() == '{\n  "a": 2\n}\n'


def test_file_that_plainly_made_goes_away(file):
    assert not edit_json(file, remove)
    edit_json(file, add)
    edit_json(file, remove)
    assert list(file.parent.iterdir()) == []


@pytest.mark.parametrize("text", ["// A comment\n{}", "[]"])
def test_other_content_stays_as_it_is(file, text):
    file.write_text(text)
    with pytest.raises(PlainlyError, match="stays as it is"):
        edit_json(file, add)
    assert file.read_text() == text
