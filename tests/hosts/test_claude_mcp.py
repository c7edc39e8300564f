"""The real `claude` program drives a session through the MCP server."""

import json
import re

from tests.hosts.claude_code import ClaudeCode
from tests.support.reviews import review
from tests.support.scripted_api import Call, Received

TEXT = "The worker doesn't wait.\n\nThe lock expires after 30 minutes; the worker renews it.\n"
REPAIR = "The lock expires after 30 minutes. The worker renews it."


def last_result(request):
    """What the model reads of its last tool call."""
    blocks = [block for turn in request.turns if isinstance(turn["content"], list) for block in turn["content"]]
    results = [block for block in blocks if block["type"] == "tool_result"]
    return Received(0, "", {}, {"messages": results[-1:]}).text


def json_in(request):
    return json.JSONDecoder().raw_decode(last_result(request))[0]


def tool(name, **arguments):
    return Call(f"mcp__plainly__{name}", arguments)


def conversation(seen):
    """Each step takes all that it needs from the answer before it, as a model must."""
    seen["first"] = yield
    # The host gives only the names of the tools, until the model asks for more.
    names = dict.fromkeys(re.findall(r"mcp__plainly__[a-z]+$", seen["first"].text, re.MULTILINE))
    seen["loaded"] = yield Call("ToolSearch", {"query": f"select:{','.join(names)}"})
    seen["error"] = last_result((yield tool("start", paths=["absent.md"])))
    packet = json_in((yield tool("start", paths=["notes.md"], guide=False)))
    session, key = packet["session"], packet["passages"][0]["id"]
    seen["refusal"] = json_in((yield tool("record", session=session, passages={key: REPAIR.replace("30", "20")})))
    packet = json_in((yield tool("record", session=session, passages={key: REPAIR})))

    task = re.search(r'only this: "(.*?)"', packet["next_action"])[1]
    seen["reader"] = yield Call("Agent", {"description": "Review", "prompt": task, "run_in_background": False})
    prompt = json_in((yield tool("review", session=re.search(r"session ([\w-]+)", task)[1])))["prompt"]
    verdicts = last_result((yield review(prompt)))

    seen["reviewed"] = json_in((yield tool("record", session=session, verdicts=verdicts)))
    yield tool("apply", session=session)
    while True:
        yield "The notes are plain now."


def test_claude_finishes_a_session_with_a_review(start_driver, project):
    claude, seen = start_driver(ClaudeCode), {}
    (project / "notes.md").write_text(TEXT)
    claude.run("mcp", "add", "plainly", "--", "plainly", "mcp")
    claude.options = ["--allowedTools", "mcp__plainly,Agent"]
    script = conversation(seen)
    next(script)
    claude.api.play(script.send)

    shown = claude.converse("/mcp__plainly__plain-rewrite notes.md")

    assert "The notes are plain now." in shown
    assert (project / "notes.md").read_text() == f"The worker does not wait.\n\n{REPAIR}\n"
    assert "this path made plain: notes.md" in seen["first"].text
    assert len([name for name in seen["loaded"].tools if name.startswith("mcp__plainly__")]) == 9
    assert "absent.md: there is no such file" in seen["error"]
    assert "30" in seen["refusal"]["refused"][0]["reasons"][0]
    assert "mcp__plainly__review" in seen["reader"].text and "The lock" not in seen["reader"].text
    assert (seen["reviewed"]["phase"], seen["reviewed"]["awaiting_review"]) == ("clean", [])
