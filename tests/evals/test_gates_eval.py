"""The harness of the gates eval, with the real agents and a scripted model."""

import json
import re

import pytest
from click.testing import CliRunner

from evals.arms.trials import Graded, Trial, arm_file, read_experiment
from evals.common.store import ResultStore
from evals.gates.__main__ import command
from evals.gates.workplace import ARMS
from plainly.errors import PlainlyError
from plainly.writer_protocol import Usage
from tests.support.command import require_program
from tests.support.scripted_api import Call, Failure, Hang, Reply, ScriptedApi, claude_environment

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
    report = CliRunner().invoke(command, ["report", "--results", "out"]).stdout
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


def store_replies(project, **arms):
    for arm, replies in arms.items():
        store = ResultStore(arm_file(project / "out", arm), Trial, "agent")
        for number, reply in enumerate(replies):
            result = Graded(reply, len(reply.split()), [])
            store.add(f"p{number}", Trial(Graded("Write.", 1, []), result, 1, Usage(), facts=("It runs.", "It logs.")))


def literal_reader(request):
    asked = json.loads(request.user)
    return "\n".join(f"{key}: {'yes' if fact in asked['text'] else 'no'}" for key, fact in asked["facts"].items())


def invoke(*arguments):
    result = CliRunner().invoke(command, [*arguments, "--results", "out"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def read_facts(api, model="reader"):
    invoke("facts", "--writer", "openai", "--writer-url", api.url, "--model", model)


def test_a_blind_reader_gets_each_reply_once_and_the_report_names_it(api, project):
    store_replies(project, off=["It runs. It logs.", "It logs. It runs."], strict=["It runs.", ""])
    assert "Use the command `facts`" in invoke("report")
    api.play(literal_reader)
    read_facts(api)
    read_facts(api)
    assert len(api.requests) == 3
    assert not any(re.search(r"\b(off|strict)\b", request.text) for request in api.requests)
    report = invoke("report")
    assert "| Facts lost or changed | 0.0% (0.0% to 0.0%) | 75.0% (50.0% to 100.0%) |" in report
    assert "| Clean texts with all facts | 100% (34% to 100%) | 0% (0% to 66%) |" in report
    assert "Model: reader." in report
    with pytest.raises(PlainlyError, match="these results come from reader"):
        read_facts(api, "another")

    store_replies(project, strict=["It logs."])
    assert "| Facts lost or changed | 0.0% (0.0% to 0.0%) | no data |" in invoke("report")


@pytest.mark.parametrize(
    "answer",
    [
        Reply("Both are there."),
        Reply("1: yes"),
        Reply("1: yes\n2: no\n2: yes"),
        Reply("1: yes\n2: no\n3: no"),
        Reply("1: yes\n2. No doubt, it does."),
        Reply("1: yes\n2: no", stop="cut"),
    ],
)
def test_an_unusable_answer_of_the_reader_is_an_error_and_the_next_run_asks_again(api, project, answer):
    store_replies(project, off=["It runs.", "It logs."])
    api.play([Reply("1: yes\n2: no"), answer])
    with pytest.raises(PlainlyError, match="off p1: the reader gave no usable answer"):
        read_facts(api)
    assert "| Facts lost or changed | no data |" in invoke("report")
    api.play([Reply("Here you are:\n- 2. **Yes**\n- 1. **No**")])
    read_facts(api)
    assert list(ResultStore(project / "out/facts.jsonl", list[bool]).results.values()) == [[True, False], [False, True]]
