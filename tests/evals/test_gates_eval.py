"""The harness of the gates eval, with the real agents and a scripted model."""

import json
import re

import pytest
from click.testing import CliRunner

from evals.arms.trials import read_experiment
from evals.gates.__main__ import command
from evals.gates.workplace import ARMS
from plainly.errors import PlainlyError
from tests.support.command import require_program
from tests.support.scripted_api import Call, Failure, Hang, ScriptedApi, claude_environment

WORDY = (
    "The builder reads each file in the content folder; it writes the pages to the output folder. "
    "The builder waits for a short time; it groups the changes that come in that time. "
    "It ignores hidden files. A change to the settings file needs a restart of the program."
)
PLAIN = WORDY.replace("; it", ". It")


def wordy_model(request):
    """It writes plain text only when it is told to write the text again."""
    if "<passage" in request.user:
        return f'<rewrite id="p1">{PLAIN}</rewrite>'
    return WORDY if "Include these facts" in request.user else PLAIN


@pytest.fixture
def api(project):
    with ScriptedApi(wordy_model) as server:
        yield server


def run(project, *arguments, program="claude", small=True):
    require_program(program)
    arguments = ["run", "--model", "scripted", *["--small"] * small, "--results", "out", *map(str, arguments)]
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return read_experiment(project / "out", ARMS).arms


def test_the_arms_differ_in_what_the_model_reads_and_the_user_gets(api, project):
    arms = run(project, "--url", api.url, "--limit", 3, "--minutes", 0.005)
    assert {arm: [trial.result.text for trial in trials] for arm, trials in arms.items()} == {
        "off": [WORDY] * 2,
        "rules": [WORDY] * 2,
        "on": [WORDY] * 2,
        "strict": [PLAIN] * 2,
    }
    # With `rewrite.small-model`, a fix of the rules repairs this text, so the hold costs no tokens.
    assert [(trials[1].blocks, trials[1].usage.output_tokens) for trials in arms.values()] == [(0, 20)] * 3 + [(1, 20)]
    off, rules, on = (api.requests[number] for number in (1, 3, 5))
    assert off.text.count("semicolon") == 0 < rules.text.count("semicolon") < on.text.count("semicolon")
    assert not any(turn["role"] == "system" for request in api.requests for turn in request.turns)

    count = len(api.requests)
    run(project, "--url", api.url, "--limit", 2)
    assert len(api.requests) == count
    report = CliRunner().invoke(command, ["report", "--results", "out", "--scores", "none.jsonl"]).stdout
    assert "| Blocks for each text | +0.00 (+0.00 to +0.00) | +0.00 (+0.00 to +0.00) | +1.00 (+1.00 to " in report


def test_the_write_gate_judges_a_file_and_the_own_login_installs_nothing(api, project, home, monkeypatch):
    def write_twice(request):
        path = re.search(r"new file (\S+\.md)", request.text)[1]
        texts = [WORDY, PLAIN][json.dumps(request.turns).count('"tool_use"') :]
        return Call("Write", {"file_path": path, "content": texts[0]}) if texts else "Done."

    api.play(write_twice)
    for name, value in claude_environment(api).items():
        monkeypatch.setenv(name, value)
    [trial] = run(project, "--arms", "on", "--limit", 1, "--to-file")["on"]
    assert (trial.result.text, trial.blocks) == (PLAIN, 1)
    assert trial.usage.cost > 0
    assert not list(home.rglob("plainly"))


@pytest.mark.parametrize(("host", "program"), [("claude-code", "claude"), ("pi", "pi"), ("codex", "codex")])
def test_each_agent_counts_the_tokens_of_its_repair(api, project, host, program):
    options = ["--host", host, "--url", api.openai_url, "--arms", "strict", "--limit", 2]
    trials = run(project, *options, program=program, small=False)["strict"]
    assert [(trial.result.text, trial.blocks, trial.usage.output_tokens) for trial in trials] == [(PLAIN, 1, 40)] * 2


@pytest.mark.parametrize(("host", "needless_tool"), [("pi", "write"), ("codex", "exec_command")])
def test_other_agents_with_no_gates_and_no_needless_tool(api, project, host, needless_tool):
    [trial] = run(project, "--host", host, "--url", api.openai_url, "--arms", "off", "--limit", 1, program=host)["off"]
    assert (trial.result.text, trial.blocks, trial.usage.output_tokens) == (WORDY, 0, 20)
    assert needless_tool not in api.requests[0].tools


def test_a_timeout_is_a_result_and_a_failure_of_the_api_is_not(api, project):
    api.play([Hang()])
    [trial] = run(project, "--url", api.url, "--arms", "off", "--limit", 1, "--timeout", 0.2)["off"]
    assert trial.fault == "The time ran out."
    api.play([Failure(400, "context too small")])
    with pytest.raises(PlainlyError, match="context too small"):
        run(project, "--url", api.url, "--arms", "off", "--limit", 2)
