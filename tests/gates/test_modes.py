"""The card, the modes, the command, the failure policy and the state of a session."""

import json
import os

import pytest

from plainly import Settings, lint
from plainly.errors import PlainlyError
from plainly.gates.dispatch import failure_verdict
from plainly.gates.events import AskStatus, Caller, Command, Prompt, Shell, Start, Stop, Write
from plainly.gates.verdict import Verdict
from tests.support.gate_texts import FAULTY, FAULTY_REPLY

FULL_RULES = "These are the full rules"


def mode(gates, **options):
    return gates(AskStatus(), **options).status.mode


def session_files(home):
    return list(home.glob(".local/state/plainly/host-sessions/*.json"))


def test_card_follows_the_settings(gates):
    card = gates(Start()).context
    assert all(part in card for part in ("semicolon", "25 words", "code", "quotations", "a voice", "plainly lint"))
    assert len(card) < 2_000
    gates.configure('rules.semicolon = "off"\nlimits.sentence-words = 18\nstyle.guidance = "Say {{ node }}."')
    card = gates(Start()).context
    assert "semicolon" not in card
    assert "18 words" in card
    assert "Say {{ node }}." in card


@pytest.mark.parametrize("profile", ["chat", "peer-eng"])
def test_card_has_the_word_budget_that_the_rule_applies(gates, profile):
    gates.configure(f'gates.reply.profile = "{profile}"')
    (finding,) = lint("Go on. " * 200, select=["word-budget"], settings=Settings(profile=profile))
    assert f"budget of words. The limit is {finding.message.split()[-1].rstrip('.')} words." in gates(Start()).context


def test_prompt_brings_the_card_if_the_start_did_not(gates):
    gates(Start())
    gates(Start(), PLAINLY_MODE="off")
    assert gates(Prompt()).context == gates(Start(), session="two").context
    assert gates(Prompt()).context == ""


def test_lazy_gives_the_full_rules_once_for_each_context(gates, project):
    def has_rules(name):
        return FULL_RULES in gates(Write(project / name, FAULTY)).denial

    assert [has_rules("a.md"), has_rules("b.md")] == [True, False]
    gates(Start(fresh=False))
    assert not has_rules("c.md")
    gates(Start())
    assert has_rules("d.md")


def test_always_reminds_and_never_adds_nothing(gates, project):
    gates.configure('gates.rules-in-prompt = "always"')
    gates(Start())
    assert "semicolon" in gates(Prompt()).context
    gates.configure('gates.rules-in-prompt = "never"')
    assert gates(Start()).context == gates(Prompt()).context == ""
    assert FULL_RULES not in gates(Write(project / "a.md", FAULTY)).denial


def test_card_with_no_gate(gates, project):
    gates.configure('[gates]\nwrite = "off"\ncommit = "off"\npull-request = "off"\nreply.enabled = false')
    assert gates(Start()).context
    assert gates(Write(project / "a.md", FAULTY)) == gates(Shell("git commit", project)) == Verdict()
    gates(Stop(FAULTY_REPLY))
    assert gates(Prompt()).context == ""


def test_order_of_the_modes(gates):
    assert mode(gates) == "on"
    gates(Command("off global"))
    assert mode(gates, session="two") == "off"
    gates(Command("project strict"))
    assert mode(gates, session="two") == "strict"
    assert gates(Command(" ON ")).notice == "The mode is now on for this session."
    assert (mode(gates), mode(gates, session="two"), mode(gates, PLAINLY_MODE="off")) == ("on", "strict", "off")


def test_command_says_when_another_source_wins(gates):
    assert "stays strict, because PLAINLY_MODE" in gates(Command("off"), PLAINLY_MODE="strict").notice
    gates.configure('gates.mode = "strict"')
    assert "plainly.toml" in gates(Command("off global")).notice.splitlines()[1]


def test_status_config_and_a_wrong_command(gates):
    gates.configure("limits.sentence-words = 18")
    gates(Stop(FAULTY_REPLY))
    assert gates(Command("")).notice.splitlines() == [
        "The mode is on, from the default.",
        "Gates: write auto, commit deny, pull request deny, reply feedback.",
        "The last reply had 2 errors and 0 warnings in 43 words.",
    ]
    assert "limits.sentence-words = 18" in gates(Command("config")).notice
    assert 'no command "strict now"' in gates(Command("strict now")).notice
    assert mode(gates) == "on"


def test_mode_off_judges_nothing(gates, project):
    gates(Command("off"))
    assert gates(Write(project / "a.md", FAULTY)) == Verdict()
    assert gates(Start()).context == ""


def test_failure_warns_unless_the_settings_deny(gates, project):
    caller = Caller("test", "one", project, {})
    verdict = failure_verdict(ValueError("odd"), caller)
    assert "ValueError('odd')" in verdict.notice
    assert not verdict.denial
    gates.configure('gates.on-failure = "deny"')
    assert "No model." in failure_verdict(PlainlyError("No model."), caller).denial


def test_broken_project_file_does_not_turn_off_the_denial_of_the_user(gates, project):
    gates.configure("[gates")
    assert failure_verdict(ValueError(), Caller("test", "one", project, {"PLAINLY_GATES_ON_FAILURE": "deny"})).denial


def test_session_id_is_never_a_path_and_its_file_is_private(gates, home):
    gates(Command("off"), session="../../x")
    (file,) = session_files(home)
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_damaged_state_starts_anew_and_newer_state_is_named(gates, home):
    gates(Command("off"))
    (file,) = session_files(home)
    file.write_text("{")
    assert mode(gates) == "on"
    file.write_text(json.dumps({"version": 2, "mode": []}))
    with pytest.raises(PlainlyError, match="a newer plainly"):
        mode(gates)


def test_old_sessions_expire(gates, home):
    gates(Command("off"), session="old")
    os.utime(session_files(home)[0], (0, 0))
    gates(Command("off"), session="recent")
    gates(Start())
    assert (mode(gates, session="old"), mode(gates, session="recent")) == ("on", "off")
