"""The suggestions and the guard of the Action. A script that records its call stands in for reviewdog."""

import json
import os
import re
from pathlib import Path

import pytest
import yaml

from tests.support.action_runner import STEPS, TOKEN, run_action
from tests.support.command import ROOT, bare_environment
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.repository import OLD, PLAIN, git, merge_pull_request, save_script
from tests.support.review_comments import accept, diagnostics
from tests.support.reviews import is_review, review
from tests.support.scripted_api import DUMMY_KEY, ScriptedApi

SETTINGS = 'select = ["semicolon", "contraction"]\n'
PAGE = "# Pump\n\nThe lock expires after 30 minutes.\n\nThe motor is new.\n\nThe tank is full.\n"
ADDED = "\nThe pump isn't on.\n"
PLAN, SUGGESTING = STEPS[2:3], STEPS[2:5]
pytestmark = pytest.mark.usefixtures("project")


def pull_request(head=PAGE + ADDED, **others):
    git("init")
    base = {"plainly.toml": SETTINGS, "a.md": PAGE}
    return merge_pull_request(base, {"a.md": head, **others}, {"a.md": f"{PLAIN}\n{PAGE}"})


@pytest.fixture
def tools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    save_script(folder / "reviewdog", f'#!/bin/sh\ncd "{folder}"; echo "$@" >arguments; env >variables; cat >input\n')
    return folder


@pytest.fixture
def run(tools, tmp_path_factory):
    def run(inputs, event, event_name="pull_request", **options):
        path = os.pathsep.join([str(tools), bare_environment()["PATH"]])
        return run_action(tmp_path_factory.mktemp("runner"), inputs, event, event_name, PATH=path, **options)

    return run


def posted(tools):
    return diagnostics(json.loads((tools / "input").read_text()))


def commands(job):
    """The lines that the runner obeys."""
    return re.findall(r"(?m)^\s*(::.*)", re.sub(r"(?s)::stop-commands::(\w{32})\n.*?::\1::\n", "", job.stdout))


def test_the_example_suggests_guards_and_lints_on_the_lines_of_the_head(run, tools, project, monkeypatch):
    head = PAGE.replace("The motor is new.", "The motor is not new.") + ADDED
    event = pull_request(head)
    checkout, _, action = yaml.safe_load((ROOT / "examples/github-review.yml").read_text())["jobs"]["review"]["steps"]
    git("clone", f"--depth={checkout['with']['fetch-depth']}", project.as_uri(), tools / "clone")
    monkeypatch.chdir(tools / "clone")

    job = run(action["with"] | {"guard": "protect", "api-key": ""}, event)

    assert list(job.codes.values()) == [0, 0, 0, 1, 1]
    assert accept(head, posted(tools)) == head.replace("isn't", "is not")
    assert "-f=rdjson -name=plainly -reporter=github-pr-review" in (tools / "arguments").read_text()
    notice, breach, finding = commands(job)
    assert notice.startswith("::notice title=plainly::The input api-key is empty")
    assert breach.startswith("::error title=plainly (negation),file=a.md,line=5,")
    assert finding.startswith("::error title=plainly (contraction),file=a.md,line=9,")
    assert git("status", "--porcelain") == ""


def test_only_the_model_of_the_workflow_gets_the_key(run, tools):
    def answer(request):
        passages = {key: split_semicolons(text) for key, text in passages_in(request.user).items()}
        return review(request.user) if is_review(request.user) else tagged(passages)

    save_script(tools / "vale", f'#!/bin/sh\nenv >"{tools}/vale-ran"\n')
    with ScriptedApi(answer) as api, ScriptedApi(answer) as other:
        settings = f'{SETTINGS}[writer]\nname = "openai"\nurl = "{other.openai_url}"\ncommand = "vale"\n'
        event = pull_request(f"{PAGE}\n{OLD}", **{"plainly.toml": settings, ".vale.ini": "[*]\n"})
        inputs = {"suggest": "rewrites", "api-key": DUMMY_KEY, "writer": "openai"}
        model = {"PLAINLY_WRITER_URL": api.openai_url, "PLAINLY_WRITER_MODEL": "scripted"}
        job = run(inputs, event, steps=SUGGESTING, PLAINLY_VALE_ENABLED="true", **model)

    assert (job.returncode, commands(job), other.requests) == (0, [], [])
    assert [DUMMY_KEY in str(request.headers) for request in api.requests] == [True, True]
    (comment,) = posted(tools)
    assert comment["suggestions"][0]["text"] == split_semicolons(OLD).strip()
    assert "no review" not in comment["message"]
    variables = (tools / "variables").read_text()
    assert f"REVIEWDOG_GITHUB_API_TOKEN={TOKEN}" in variables
    assert DUMMY_KEY not in variables + job.stdout + job.stderr
    assert not (tools / "vale-ran").exists()


def test_one_step_has_the_key_and_another_has_the_token():
    def steps_with(name):
        return [step["name"] for step in STEPS if re.search(rf"inputs\.{name}(?! != '')", str(step.get("env")))]

    assert (steps_with("api-key"), steps_with("github-token")) == (["Make the suggestions"], ["Post the suggestions"])


def test_a_fork_gets_the_fixes_in_the_log_and_its_text_is_no_command(run, tools):
    event = pull_request(f"{PAGE}\n::error::Forged.\n{ADDED}")
    event["pull_request"]["head"]["repo"]["full_name"] = "stranger/pump"
    job = run({"suggest": "rewrites", "api-key": DUMMY_KEY}, event, steps=SUGGESTING)
    assert job.codes == {"Plan the review": 0, "Make the suggestions": 0}
    assert " ::error::Forged.\n \n-The pump isn't on.\n+The pump is not on.\n" in job.stdout
    (notice,) = commands(job)
    assert "from a fork" in notice
    assert "Writer:" not in job.stdout


def test_a_failure_of_the_writer_or_of_reviewdog_is_a_warning(run, tools):
    save_script(tools / "reviewdog", f'#!/bin/sh\ncat >"{tools}/input"; exit 1\n')
    inputs = {"suggest": "rewrites", "api-key": DUMMY_KEY, "writer": "openai"}
    job = run(inputs, pull_request(f"{PAGE}{ADDED}\n{OLD}"), steps=SUGGESTING, PLAINLY_WRITER_URL="no url")
    assert job.returncode == 0
    assert [line.split()[0] for line in commands(job)] == ["::warning", "::warning"]
    assert [one["suggestions"][0]["text"] for one in posted(tools)] == ["The pump is not on."]


@pytest.mark.parametrize("event_name", ["push", "pull_request_target"])
def test_another_event_gets_a_notice(run, event_name):
    inputs = {"suggest": "rewrites", "guard": "strict", "api-key": DUMMY_KEY}
    job = run(inputs, pull_request(), event_name, steps=STEPS[2:-1])
    assert (job.codes, [line.split()[0] for line in commands(job)]) == ({"Plan the review": 0}, ["::notice"] * 2)


def test_the_base_suits_the_checkout(run, tmp_path_factory):
    event = pull_request()

    def plan():
        job = run_action(folder := tmp_path_factory.mktemp("runner"), {"guard": "report"}, event, "pull_request", PLAN)
        return job.stdout or (folder / "outputs").read_text().split()[0]

    assert plan() == "base=HEAD^"
    git("switch", "topic")
    assert plan() == f"base={event['pull_request']['base']['sha']}"
    git("switch", "main")
    assert "fetch-depth: 2" in plan()


def test_a_wrong_input_stops_the_review(run, tools):
    event = pull_request()
    wrong = {
        "guard": "$(touch x)",
        "suggest": "true",
        "writer": "command",
        "max-tokens": "1;",
        "diff": "a\nsuggest=log",
    }
    for name, value in wrong.items():
        job = run({"suggest": "fixes", name: value}, event, steps=STEPS[2:-1])
        assert job.codes == {"Plan the review": 2}
        assert f"The input {name} " in job.stdout
    assert not Path("x").exists()


def test_without_reviewdog_the_error_names_the_step_to_add(tmp_path_factory):
    event, folder = pull_request(), tmp_path_factory.mktemp("runner")
    (folder / "git").symlink_to(git("--exec-path").strip() + "/git")
    job = run_action(folder, {"suggest": "fixes"}, event, "pull_request", PLAN, PATH=str(folder))
    assert job.returncode == 2
    assert "reviewdog/action-setup" in job.stdout
