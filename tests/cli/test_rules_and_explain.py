import pytest

from tests.support.command import plainly

pytestmark = pytest.mark.usefixtures("project")


def levels(*options):
    return {rule["id"]: rule["level"] for rule in plainly("rules", "--format", "json", *options).json["rules"]}


def test_rules_lists_each_rule_with_its_level():
    outcome = plainly("rules")
    rows = {line.split()[0]: line.split()[1:3] for line in outcome.out.splitlines() if line}
    assert outcome.code == 0
    assert rows["emphasis"] == ["error", "safe"]
    assert rows["aside"] == ["off", "-"]


def test_the_levels_follow_the_settings(project):
    (project / "plainly.toml").write_text('profile = "chat"\n[rules]\npuffery = "off"\n')
    assert [levels()[name] for name in ("emphasis", "marketing", "word-budget")] == ["off", "off", "error"]
    assert levels("--profile", "ste")["emphasis"] == "error"
    assert {name for name, level in levels("--select", "aside").items() if level != "off"} == {"aside"}


def test_explain_takes_an_alias():
    outcome = plainly("explain", "puffery")
    assert outcome.out.startswith("marketing: Give the fact, not praise.\n")
    assert "Bad:\n  The tool has a seamless installer.\n" in outcome.out
    assert "Level:    warning\n" in outcome.out


def test_explain_as_json():
    facts = plainly("explain", "sentence-length", "--format", "json").json
    assert (facts["id"], facts["aliases"], facts["fix"]) == ("long-sentence", ["sentence-length"], None)
    assert facts["profiles"] == dict.fromkeys(["docs", "chat", "peer-eng", "ste", "plain"], "error")


def test_an_unknown_rule_gives_the_nearest_name():
    outcome = plainly("explain", "semi-colon")
    assert (outcome.code, outcome.out) == (2, "")
    assert 'The nearest valid name is "semicolon".' in outcome.err
