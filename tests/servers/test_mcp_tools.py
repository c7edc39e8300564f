"""The tools that need no session, and what holds for each tool."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator
from mcp import MCPError

from plainly.linting import runner
from plainly.servers.mcp import project as project_module
from plainly.servers.mcp.room import MOST_CHARACTERS, as_text
from tests.support.command import plainly, require_program
from tests.support.mcp_client import connected
from tests.support.repository import NEW, OLD, PLAIN, commit, git, save, save_script

FIXABLE = "The worker doesn't wait.\n\n" + OLD


@pytest.fixture
def agent(project):
    with connected() as agent:
        yield agent


def rules_in(result):
    return [finding["rule"] for finding in result["findings"]]


def test_each_tool_has_schemas_and_says_what_it_changes(agent):
    tools = agent.ask("list_tools").tools

    assert [one.name for one in tools if one.annotations.read_only_hint] == [
        "lint",
        "fix",
        "guard",
        "explain",
        "review",
        "show",
    ]
    assert [one.name for one in tools if one.annotations.destructive_hint] == ["apply"]
    for tool in tools:
        for schema in (tool.input_schema, tool.output_schema):
            Draft202012Validator.check_schema(schema)
            assert schema["properties"] and "$ref" not in json.dumps(schema)
        assert all("description" in json.dumps(one) for one in tool.input_schema["properties"].values())
        assert not Draft202012Validator(tool.output_schema).is_valid({})


def test_lint_gives_what_the_command_gives(agent):
    save({"a.md": FIXABLE, "docs/b.py": f"# {NEW}", "data.json": "{}"})
    assert agent.call("lint") == {"clean": False, **plainly("lint", "--json", "--statistics").json}


def test_a_text_has_the_format_and_the_settings_of_its_filename(agent):
    save({"plainly.toml": '[[overrides]]\npaths = ["old/**"]\nrules = { semicolon = "off" }\n'})

    assert rules_in(agent.call("lint", text=OLD)) == ["semicolon"]
    assert agent.call("lint", text=OLD, filename="old/a.md")["clean"]
    assert agent.call("lint", text="a = 1; b = 2\n", filename="a.py")["clean"]


def test_empty_arguments_count_as_absent_but_an_empty_text_is_a_text(agent):
    save({"a.md": OLD})
    assert not agent.call("lint", paths=["a.md"], text="", filename="", kind=None, select=[], limit=None)["clean"]
    assert agent.call("lint", text="")["clean"]


def test_lint_can_leave_out_old_findings(agent):
    git("init")
    commit({"a.md": OLD})
    plainly("baseline")
    save({"a.md": f"{OLD}\n{NEW}"})

    def lines(**arguments):
        return [finding["line"] for finding in agent.call("lint", select=["semicolon"], **arguments)["findings"]]

    assert (lines(), lines(baseline=False), lines(baseline=False, since="HEAD")) == ([3], [1, 3], [3])
    assert agent.failure("lint", since="--output=x").startswith('"since": "--output=x" is not a branch')


def test_thousands_of_findings_come_in_pages(agent):
    save({f"{number}.md": f"{OLD}\n" * 100 for number in range(20)} | {f"{number}.json": "" for number in range(900)})

    first = agent.call("lint", select=["semicolon"], limit=5000)
    second = agent.call("lint", select=["semicolon"], offset=first["next_offset"])
    last = agent.call("lint", select=["semicolon"], offset=1990)

    assert len(as_text(first)) <= MOST_CHARACTERS
    assert first["summary"]["errors"] == len(first["findings"]) + first["omitted"]["findings"] == 2000
    assert len(first["skipped"]) + first["omitted"]["skipped"] == 900
    assert "of the 2000 findings" in first["notes"][0]
    assert len({one["path"] for one in first["findings"]}) == 20
    assert len(second["findings"]) == 50 and not any(one in first["findings"] for one in second["findings"])
    assert len(last["findings"]) == 10 and "next_offset" not in last


def test_fix_gives_the_diff_of_the_command_and_writes_nothing(agent, project):
    save({"a.md": FIXABLE, "b.md": PLAIN})
    result, command = agent.call("fix"), plainly("fix", "--format", "json").json

    assert result["files"] == [{"path": "a.md", "diff": command["files"][0]["diff"]}]
    assert (result["findings"], result["summary"]) == (command["findings"], command["summary"])
    assert (project / "a.md").read_text() == FIXABLE
    assert agent.call("fix", text=FIXABLE)["text"] == FIXABLE.replace("doesn't", "does not")


def test_a_long_diff_is_cut_between_two_hunks(agent):
    save({"a.md": ("It doesn't wait.\n\n" + "# Pumps\n\n" * 3) * 200})
    (file,) = agent.call("fix", select=["contraction"])["files"]
    assert file["diff"].endswith(f"Hunks that it lacks: {200 - file['diff'].count('+It does not wait.')}.]\n")


def test_guard_gives_what_the_command_gives(agent):
    old, new = "The lock expires after 30 minutes.\n", "The lock expires after 20 minutes.\n"
    save({"old.md": old, "new.md": new})
    expected = {"clean": False, **plainly("guard", "old.md", "new.md", "--format", "json").json}

    assert agent.call("guard", old=old, new=new) == agent.call("guard", old=old, new_path="new.md") == expected
    assert agent.call("guard", old=OLD, new=OLD.replace("; t", ". T"))["clean"]


def test_guard_asks_no_model_if_the_user_has_the_review_on(agent, project, monkeypatch):
    save({"old.md": OLD, "new.md": OLD.replace("; t", ". T")})
    save_script("model", f"#!/bin/sh\ntouch {project}/ran\n")
    monkeypatch.setenv("PLAINLY_REVIEW_ENABLED", "true")
    monkeypatch.setenv("PLAINLY_WRITER_COMMAND", str(project / "model"))

    agent.call("guard", old_path="old.md", new_path="new.md")
    assert not (project / "ran").exists()
    plainly("guard", "old.md", "new.md")
    assert (project / "ran").exists()


def test_guard_asks_the_local_judge_that_the_user_chose(agent, project, monkeypatch):
    monkeypatch.setenv("PLAINLY_JUDGE_NAME", "entailment")
    monkeypatch.setenv("PLAINLY_JUDGE_MODEL", str(project))
    assert "entailment" in agent.failure("guard", old=OLD, new=OLD.replace("; t", ". T"))


def test_a_profile_is_no_way_to_start_vale(agent, project, home, monkeypatch):
    save({"a.md": OLD, ".vale.ini": "", home / ".config/plainly/config.toml": "[profiles.mine.vale]\nenabled = true\n"})
    save_script("bin/vale", f"#!/bin/sh\ntouch {project}/ran\n")
    monkeypatch.setenv("PATH", f"{project}/bin:{os.environ['PATH']}")

    agent.call("lint", paths=["a.md"], profile="mine")
    assert not (project / "ran").exists()
    plainly("lint", "a.md", "--profile", "mine")
    assert (project / "ran").exists()


def test_a_change_of_a_vale_style_needs_no_restart(agent, monkeypatch):
    require_program("vale")
    monkeypatch.setenv("PLAINLY_VALE_ENABLED", "true")
    save({"a.md": PLAIN, ".vale.ini": "StylesPath = styles\n[*]\nBasedOnStyles = Team\n"})
    for word in ("tank", "water"):
        save({"styles/Team/Word.yml": f"extends: existence\nmessage: Avoid it.\nlevel: error\ntokens: [{word}]\n"})
        assert [one["words"] for one in agent.call("fix", paths=["a.md"])["findings"]] == [word]


def test_explain_gives_one_rule_in_full_or_all_in_short(agent):
    (rule,) = agent.call("explain", rule="long-sentence", profile="plain")["rules"]

    assert "35" in rule.pop("limit")
    assert rule == plainly("explain", "long-sentence", "--profile", "plain", "--format", "json").json
    listed = plainly("rules", "--format", "json").json["rules"]
    assert [one["id"] for one in agent.call("explain")["rules"]] == [one["id"] for one in listed]


def test_each_call_reads_the_settings_anew(agent):
    assert not agent.call("lint", text=OLD)["clean"]
    save({"plainly.toml": "[rules\n"})
    assert "plainly.toml" in agent.failure("lint", text=OLD)
    with pytest.raises(MCPError, match=r"plainly\.toml"):
        agent.ask("get_prompt", "plain-rewrite")
    save({"plainly.toml": '[rules]\nsemicolon = "off"\n[style]\nguidance = "Call it a basin."\n'})
    assert agent.call("lint", text=OLD)["clean"]
    assert "Call it a basin." in agent.ask("get_prompt", "plain-rewrite").messages[0].content.text


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("lint", {"path": "a.md"}, 'no argument "path". The nearest valid name is "paths"'),
        ("lint", {"set": {"writer.command": "x"}}, 'no argument "set"'),
        ("lint", {"paths": "a.md"}, "Expected `array`, got `str` - at `$.paths`"),
        ("lint", {"paths": ["-"]}, "no standard input"),
        ("lint", {"paths": ["b.md"]}, "b.md: there is no such file"),
        ("lint", {"paths": ["a\0.md"]}, "is not a path"),
        ("lint", {"paths": ["pipe.md"]}, "not a regular file"),
        ("lint", {"paths": ["binary.md"]}, "NUL bytes"),
        ("lint", {"paths": ["data.json"]}, "skips this file"),
        ("lint", {"paths": ["a.md"], "text": OLD}, "Give one of them"),
        ("lint", {"filename": "a.md"}, 'give it in "paths"'),
        ("lint", {"text": OLD, "filename": "a.json"}, "skips this file"),
        ("lint", {"text": OLD, "kind": "markdwn"}, '"markdown"'),
        ("lint", {"text": OLD, "kind": "md"}, '"markdown"'),
        ("lint", {"text": OLD, "select": ["semicolons"]}, "the arguments: "),
        ("lint", {"text": OLD, "profile": "x"}, 'no profile "x"'),
        ("fix", {"paths": ["../a.md"]}, "out of the project"),
        ("fix", {"paths": ["link.md"]}, "out of the project"),
        ("fix", {"text": OLD, "filename": "../a.md"}, "out of the project"),
        ("fix", {"paths": [".GIT/a.md"]}, "the folder .git"),
        ("guard", {"old": OLD}, 'either "new" or "new_path"'),
        ("guard", {"old": OLD, "new_path": "-"}, "no standard input"),
        ("guard", {"old": OLD, "new_path": "link.md"}, "out of the project"),
        ("guard", {"old": OLD, "new_path": "data.json"}, 'Use "kind"'),
        ("explain", {"rule": "semicolons"}, '"semicolon"'),
        ("start", {"text": OLD, "max_attempts": 99}, "<= 10"),
        ("apply", {}, "missing required field `session`"),
        ("show", {"session": "../x"}, "not a valid session name"),
    ],
)
def test_a_bad_argument_is_a_clear_error(agent, home, tool, arguments, message):
    save({"a.md": OLD, "binary.md": "\0", "data.json": "{}", ".GIT/a.md": OLD, home / "a.md": OLD})
    os.mkfifo("pipe.md")
    os.symlink(home / "a.md", "link.md")
    assert message in agent.failure(tool, **arguments)


def test_one_bad_file_spoils_no_other_but_the_result_is_not_clean(agent):
    save({"a.md": PLAIN, "binary.md": "\0"})
    result = agent.call("lint")
    assert (result["clean"], result["summary"]["files"], len(result["errors"])) == (False, 1, 1)


def test_a_file_with_the_name_of_standard_input_is_a_file(agent):
    save({"-": OLD})
    assert rules_in(agent.call("lint", paths=["./-"], kind="text")) == ["semicolon"]


def test_a_server_in_the_home_folder_takes_only_text(home, monkeypatch):
    monkeypatch.chdir(home)
    with connected() as agent:
        assert "--project" in agent.failure("lint")
        assert not agent.call("lint", text=OLD)["clean"]


def test_a_server_from_before_an_upgrade_keeps_out_of_the_cache(agent, home, monkeypatch):
    save({"a.md": OLD})
    with monkeypatch.context() as patch:
        patch.setattr(project_module, "program_stamp", lambda: b"newer")
        agent.call("lint")
    assert not (home / ".cache/plainly/findings").exists()
    agent.call("lint")
    assert (home / ".cache/plainly/findings").exists()


def test_parallel_calls_each_get_their_own_result(agent):
    texts = ["The pump has stopped.\n\n" * count for count in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda text: agent.call("lint", text=text), texts))
    assert [result["summary"]["errors"] for result in results] == list(range(1, 9))


def test_a_cancelled_call_ends_at_its_next_file(agent, monkeypatch):
    save({f"{number}.md": OLD for number in range(5)})
    began, go_on, linted, perform = threading.Event(), threading.Event(), [], runner.perform

    def held(task):
        linted.append(task)
        began.set()
        go_on.wait(60)
        return perform(task)

    monkeypatch.setattr(runner, "perform", held)
    call = agent.portal.start_task_soon(agent.client.call_tool, "lint", {})
    assert began.wait(60)
    call.cancel()
    agent.ask("list_prompts")  # The server answers this while the call runs, and after it saw the cancellation.
    go_on.set()

    assert agent.call("explain")["rules"]
    assert len(linted) == 1


def test_a_crash_is_an_error_of_that_call_alone(agent, monkeypatch):
    monkeypatch.setattr(runner, "perform", lambda task: 1 / 0)
    result = agent.ask("call_tool", "lint", {"text": OLD})
    assert result.is_error and "ZeroDivisionError" in result.content[0].text
    assert agent.call("explain")["rules"]
