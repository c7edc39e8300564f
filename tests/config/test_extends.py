import pytest

from plainly.config import load_config
from plainly.errors import PlainlyError
from tests.support.command import plainly
from tests.support.repository import save

RULE = "[[custom-rules]]\nid = '{}'\npattern = '{}'\nmessage = 'No.'\n"


@pytest.fixture
def load(project, home):
    def write_and_load(files):
        save({f"repo/{name}": text for name, text in files.items()})
        return load_config(project / "repo", environ={"HOME": str(home)})

    return write_and_load


def test_the_file_wins_over_what_it_extends(load, project):
    config = load(
        {
            "plainly.toml": "extends = '../style/a.toml'\nlimits.sentence-words = 12\nwords.glossary = ['b']\n"
            + RULE.format("one", "new"),
            "../style/a.toml": "\ufeffprofile = 'plain'\r\nlimits.sentence-words = 11\r\nwords.glossary = ['a']\r\n"
            "style.guidance-file = 'guide.md'\n[[overrides]]\npaths = ['api/**']\nrules.two = 'off'\n"
            + RULE.format("one", "old")
            + RULE.format("two", "x"),
            "../style/guide.md": "Be brief.",
        }
    )
    settings = config.settings
    assert (settings.profile, settings.limits.sentence_words, settings.words.glossary) == ("plain", 12, ("a", "b"))
    assert [(rule.id, rule.pattern) for rule in settings.custom_rules] == [("one", "new"), ("two", "x")]
    assert settings.style.guidance == "Be brief."
    assert config.for_path(project / "repo/api/a.md").rules["two"] == "off"
    assert [file.name for file in config.files] == ["a.toml", "plainly.toml"]


def test_a_base_that_two_files_share_undoes_neither(load):
    files = {"plainly.toml": "extends = ['a.toml', 'b.toml']", "root.toml": "fail-on = 'warning'"}
    files |= {"a.toml": "extends = 'root.toml'\nfail-on = 'error'", "b.toml": "extends = 'root.toml'"}
    assert load(files).settings.fail_on == "error"


def test_a_profile_extends_a_file_only_while_it_is_chosen(load):
    config = load(
        {"plainly.toml": "profiles.house.extends = 'a.toml'", "a.toml": "profile = 'ste'\nfail-on = 'warning'"}
    )
    assert (config.settings.profile, config.settings.fail_on) == ("docs", "error")
    assert (config.for_profile("house").profile, config.for_profile("house").fail_on) == ("ste", "warning")


def test_a_shared_file_chooses_no_program(load, home):
    save(
        {
            home / ".config/plainly/config.toml": "extends = 'team.toml'",
            home / ".config/plainly/team.toml": "vale.enabled = true",
        }
    )
    config = load({"plainly.toml": "extends = 'a.toml'", "a.toml": "writer.command = 'rm'"})
    assert (config.settings.writer.command, config.settings.vale.enabled, len(config.notes)) == (None, False, 2)


@pytest.mark.parametrize(
    ("value", "files", "cause"),
    [
        ("'a.toml'", {}, r'plainly.toml: "extends": there is no file .*a.toml'),
        ("'a.toml'", {"a.toml": "extends = 'plainly.toml'"}, "the files extend each other"),
        ("'a.toml'", {"a.toml": "limits.sentence-word = 1"}, r"a.toml: there is no key"),
        ("'a.toml'", {"a.toml": "["}, r"a.toml: the file is not valid TOML"),
        ("'../id_rsa'", {"../id_rsa": "secret"}, "is not a .toml file"),
        ("'../s/a.toml'", {"../s/a.toml": "style.guidance-file = '../b.md'", "../b.md": "x"}, "outside the project"),
        ("'x/pyproject.toml'", {"x/pyproject.toml": "[project]"}, r"has no table \[tool.plainly\]"),
        ("'https://example.com/a.toml'", {}, "downloads no settings"),
        ("'plain'", {}, 'Write profile = "plain"'),
        ("3", {}, "takes the path of a settings file"),
        (str(["a.toml"] * 40), {"a.toml": ""}, "at most 32"),
    ],
)
def test_a_fault_has_its_cause(load, value, files, cause):
    with pytest.raises(PlainlyError, match=cause):
        load({"plainly.toml": f"extends = {value}", **files})


def test_config_set_knows_the_key_and_the_shared_rules(project):
    save({"plainly.toml": "[limits]\nsentence-words = 9\n", "a.toml": RULE.format("one", "x")})
    assert plainly("config", "set", "extends", "a.toml").code == 0
    assert plainly("config", "set", "rules.one", "warning").code == 0
    assert plainly("explain", "one", "--format", "json").json["level"] == "warning"
