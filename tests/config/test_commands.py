import pytest

from tests.support.command import plainly


def setting(key, *options):
    return plainly("config", "--format", "json", *options).json["settings"][key]


def test_shows_each_value_and_its_origin(project):
    (project / "pyproject.toml").write_text('[tool.plainly]\nprofile = "ste"\n')
    assert setting("profile") == {"value": "ste", "origin": str(project / "pyproject.toml")}
    assert setting("limits.sentence-words") == {"value": 25, "origin": "default"}
    assert setting("select", "--select", "semicolon,passive", "--ignore", "semicolon")["value"] == ["passive-voice"]
    assert 'profile = "ste"' in plainly("config").out


def test_set_and_unset_keep_comments_and_line_ends(project):
    file = project / "plainly.toml"
    file.write_bytes(b'\xef\xbb\xbf# Ours.\r\n[rules]\r\npassive = "off"  # Why.\r\nsemicolon = "off"\r\n')
    assert plainly("config", "set", "rules.passive-voice", "soft").code == 0
    assert plainly("config", "unset", "rules.semicolon").code == 0
    assert file.read_bytes() == b'\xef\xbb\xbf# Ours.\r\n[rules]\r\npassive = "warning"  # Why.\r\n'


@pytest.mark.parametrize(("first", "other"), [("\r", "\r"), ("\r\n", "\n"), ("\n", "\r\n")])
def test_set_keeps_the_end_of_each_line(project, first, other):
    file = project / "plainly.toml"
    old = f'# Ours.{first}[rules]{other}passive = "off"{other}'
    file.write_bytes(old.encode())
    assert plainly("config", "set", "rules.semicolon", "off").code == 0
    assert file.read_bytes().decode() == f'{old}semicolon = "off"{first}'


def test_a_bad_value_writes_nothing(project):
    for key, value in ("profile", "nope"), ("limits.sentence-words", "x"), ("writer.name", "claude"):
        assert plainly("config", "set", key, value).code == 2
    assert list(project.iterdir()) == []
    assert plainly("config", "set", "--user", "writer.name", "claude").code == 0
    assert setting("writer.name")["value"] == "claude"


def test_init_asks_and_never_overwrites(project):
    (project / ".simple-english.json").write_text('{"maxSentenceWords": 9}')
    assert plainly("init", stdin="ste\n\n\nfoo, bar\n").code == 0
    assert plainly("init", "--yes").code == 2
    values = [setting(key)["value"] for key in ("profile", "words.glossary", "limits.sentence-words")]
    assert values == ["ste", ["foo", "bar"], 9]
