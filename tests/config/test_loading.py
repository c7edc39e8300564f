import json
from pathlib import Path

import pytest

from plainly.config import load_config
from plainly.config.schema import dotted, fixed_keys
from plainly.errors import PlainlyError
from tests.support.command import ROOT


@pytest.fixture
def load(project, home):
    def write_and_load(text=None, user=None, environ=(), **options):
        if text is not None:
            (project / "plainly.toml").write_bytes(text.encode())
        if user:
            (home / ".config/plainly").mkdir(parents=True, exist_ok=True)
            (home / ".config/plainly/config.toml").write_text(user)
        return load_config(project, environ={"HOME": str(home), **dict(environ)}, **options)

    return write_and_load


def test_each_source_wins_over_the_one_below(load):
    def words(*arguments, **options):
        return load(*arguments, **options).settings.limits.sentence_words

    profile = 'profile = "a"\nprofiles.a.limits.sentence-words = 11\n'
    variable = {"PLAINLY_LIMITS_SENTENCE_WORDS": "14", "PLAINLY_MODEL": "x", "PLAINLY_OTHER": "y"}
    assert words(user=profile) == 11
    assert words(user=profile + "limits.sentence-words = 12") == 12
    assert words("\ufeff[limits]\r\nsentence-words = 13") == 13
    assert words(environ=variable) == 14
    assert words(environ=variable, flags={"limits.sentence-words": 15}) == 15


def test_profiles_aliases_and_overrides(load):
    config = load(
        'profile = "b"\n[profiles.a]\nextends = "ste"\nrules.passive = "soft"\n[profiles.b]\nextends = "a"\n'
        '[[overrides]]\npaths = ["api/**"]\nrules.passive-voice = "off"\n'
    )
    assert (config.settings.profile, config.settings.rules) == ("ste", {"passive-voice": "warning"})
    assert config.for_path(Path("api/a.md")).rules == {"passive-voice": "off"}
    assert config.for_path(Path("a.md")) == config.settings
    assert config.for_profile("chat").rules == {}


def test_word_changes_add_up(load):
    user = '[words]\nglossary = ["a"]\nlists.slop-word = {add = ["x", "y"], remove = ["z"]}'
    words = load('[words]\nglossary = ["b"]\nlists.slop-word = {add = {z = "w"}, remove = ["x"]}', user).settings.words
    assert words.glossary == ("a", "b")
    assert (words.lists["slop-word"].add, words.lists["slop-word"].remove) == ({"y": "", "z": "w"}, ("x",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("limits.sentence_words = 3", 'nearest valid name is "limits.sentence-words"'),
        ("max-attempts = 3", 'nearest valid name is "rewrite.max-attempts"'),
        ('rules.semicolons = "off"', 'nearest valid name is "semicolon"'),
        ('rules.semicolon = "warn"', '"rules.semicolon" takes .* nearest valid name is "warning"'),
        ('words.lists.semicolon.add = ["a"]', "has no word list"),
        ('profile = "doc"', 'nearest valid name is "docs"'),
        ("limits.sentence-words = 0", "a whole number from 1"),
        ('profiles.a.extends = "b"\nprofiles.b.extends = "a"', "extend each other"),
        ("version = 2\nnew = 1", "Upgrade plainly"),
        ("profile = “ste”", "curly quote"),
    ],
)
def test_an_error_names_the_file_and_the_cause(load, text, message):
    with pytest.raises(PlainlyError, match=r"plainly\.toml.*" + message):
        load(text)


@pytest.mark.parametrize("words", ['approved = ["open"]', 'unapproved = {shut = "close"}', 'approved-file = "a.txt"'])
def test_a_word_list_turns_its_rule_on(load, project, words):
    (project / "a.txt").write_text("open\n")
    config = load(f"words.{words}")
    assert config.settings.rules == {"unapproved-word": "error"}
    assert config.for_profile("chat").rules == {}
    assert load(user='rules.unapproved-word = "off"').settings.rules == {"unapproved-word": "off"}


def test_the_variables_of_the_caller_choose_the_file_of_the_user(load, project):
    (project / "plainly").mkdir()
    (project / "plainly/config.toml").write_text('profile = "ste"')
    assert load(user='profile = "chat"', environ={"XDG_CONFIG_HOME": str(project)}).settings.profile == "ste"
    assert load(environ={"XDG_CONFIG_HOME": "."}).settings.profile == "chat"


def test_a_project_cannot_choose_the_writer_or_the_log(load, project):
    text = 'profile = "a"\ngates.observe = "snippets"\nprofiles.a.writer.url = "u"\n'
    text += '[[overrides]]\npaths = ["*"]\nwriter.command = "c"'
    for config in load(text), load(config_file=project / "plainly.toml"):
        settings = config.for_path(Path("a.md"))
        assert (settings.writer.url, settings.writer.command, settings.gates.observe) == (None, None, "counts")
        assert len(config.notes) == 3
    assert load(user='writer.command = "mine"').settings.writer.command == "mine"


def test_guidance_must_be_in_the_project(load, project, home):
    (home / "private.md").write_text("private")
    (project / "link.md").symlink_to(home / "private.md")
    (project / "style.md").write_text("Be brief.\n")
    assert load('style.guidance-file = "style.md"').settings.style.guidance == "Be brief."
    with pytest.raises(PlainlyError, match="outside the project"):
        load('style.guidance-file = "link.md"')


def test_reads_the_file_of_agent_simple_english(load, project):
    theirs = {"maxSentenceWords": 9, "rules": {"verb-passive": "hard"}, "approvedWordsPath": "w.json", "other": 1}
    (project / ".simple-english.json").write_text(json.dumps(theirs))
    (project / "w.json").write_text('{"approvedWords": ["Open"]}')
    config = load()
    assert (config.settings.limits.sentence_words, config.settings.check.block_quotes) == (9, True)
    assert config.settings.rules == {"passive-voice": "error", "unapproved-word": "error"}
    assert config.settings.words.approved == ("Open",)
    assert '"other" has no effect' in config.notes[0]
    assert load("").settings.limits.sentence_words == 25


def test_the_docs_list_each_key():
    page = (ROOT / "docs/settings.md").read_text()
    assert [dotted(key) for key in fixed_keys() if f"| `{dotted(key)}` |" not in page] == []
