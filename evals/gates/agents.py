"""How to start each coding agent for one prompt, and how to read its answer."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import tomlkit

from plainly.install.claude_code.plugin_files import PLUGIN_FOLDER
from plainly.rewrite_loop.writers.claude import FOR_OTHER_SERVERS
from plainly.writer_protocol import Usage

_KEY_VARIABLE = "EVAL_KEY"
_SHORT_SYSTEM_PROMPT = "You are a coding agent. Write what the user asks for."


@dataclass(frozen=True)
class Job:
    host: str
    model: str
    url: str | None  # None means the user's own login.
    key: str = field(repr=False)
    small: bool  # A short system prompt, no tool that the task does not need, and holds for a small model.
    to_file: bool
    prompts_per_session: int
    timeout: float


@dataclass(frozen=True)
class Said:
    text: str
    usage: Usage
    error: str | None = None


class Agent(Protocol):
    needs_install: bool
    sums_session: bool  # Its usage includes the earlier prompts of the session.

    def prepare(self, job: Job, home: Path) -> dict[str, str]:
        """Point the agent at the URL of the job, and give the variables that it needs."""

    def command(self, job: Job, *, with_plugin: bool, resume: bool) -> list[str]:
        """The prompt comes on standard input."""

    def read(self, job: Job, events: list[dict[str, Any]]) -> Said | None:
        """None if the agent printed no result."""


class Claude:
    needs_install = False  # A flag loads the plugin, so a run on the user's own login installs nothing.
    sums_session = True

    def prepare(self, job: Job, home: Path) -> dict[str, str]:
        switches = ["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER"]
        if job.small:
            switches.append("CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO")
        server = {"ANTHROPIC_BASE_URL": (job.url or "").removesuffix("/v1"), "ANTHROPIC_API_KEY": job.key}
        return dict.fromkeys(switches, "1") | FOR_OTHER_SERVERS | server | {"CLAUDE_CODE_MAX_RETRIES": "3"}

    def command(self, job: Job, *, with_plugin: bool, resume: bool) -> list[str]:
        command = ["claude", "-p", f"--model={job.model}", "--output-format=json", "--allowedTools=Edit(./**)"]
        command += ["--setting-sources=", "--strict-mcp-config"]
        if job.small:
            command += [f"--system-prompt={_SHORT_SYSTEM_PROMPT}", f"--tools={'Write' if job.to_file else ''}"]
        return command + [f"--plugin-dir={PLUGIN_FOLDER}"] * with_plugin + ["--continue"] * resume

    def read(self, job: Job, events: list[dict[str, Any]]) -> Said | None:
        if not events or events[-1].get("type") != "result":
            return None
        result = events[-1]
        models = result["modelUsage"].values()
        tokens_in = sum(m["inputTokens"] + m["cacheReadInputTokens"] + m["cacheCreationInputTokens"] for m in models)
        cost = None if job.url else result["total_cost_usd"]  # It knows only the prices of Anthropic.
        usage, text = Usage(tokens_in, sum(m["outputTokens"] for m in models), cost), result.get("result", "")
        return Said("", usage, text or result["subtype"]) if result["is_error"] else Said(text, usage)


class Pi:
    needs_install = True
    sums_session = False

    def prepare(self, job: Job, home: Path) -> dict[str, str]:
        provider = {"baseUrl": job.url, "api": "openai-completions", "apiKey": job.key, "models": [{"id": job.model}]}
        (home / ".pi" / "agent").mkdir(parents=True)
        (home / ".pi" / "agent" / "models.json").write_text(json.dumps({"providers": {"eval": provider}}))
        return {"PI_OFFLINE": "1", "PI_SKIP_VERSION_CHECK": "1"}

    def command(self, job: Job, *, with_plugin: bool, resume: bool) -> list[str]:
        command = ["pi", "-p", "--mode", "json", "--model", f"eval/{job.model}"]
        # pi asks for no permission, so it never gets its shell.
        command += ["--tools", "write"] if job.to_file else ["--no-tools"]
        return command + ["--system-prompt", _SHORT_SYSTEM_PROMPT] * job.small + ["--continue"] * resume

    def read(self, job: Job, events: list[dict[str, Any]]) -> Said | None:
        messages = [event["message"] for event in events if event.get("type") == "turn_end"]
        if not messages:
            return None
        entries = [event["entry"] for event in events if event.get("type") == "entry_appended"]
        holds = [entry for entry in entries if entry["type"] == "usage"]
        counts = [call["usage"] for call in messages + holds]
        usage = Usage(
            sum(c["input"] + c["cacheRead"] + c["cacheWrite"] for c in counts), sum(c["output"] for c in counts)
        )
        text = "".join(block.get("text", "") for block in messages[-1]["content"])
        return Said(text, usage, messages[-1].get("errorMessage"))


class Codex:
    needs_install = True
    sums_session = True

    def prepare(self, job: Job, home: Path) -> dict[str, str]:
        provider = {"name": "eval", "base_url": job.url, "env_key": _KEY_VARIABLE, "wire_api": "responses"}
        unused = ["apps", "remote_plugin", "daemon_auto_start", "plugins"]
        if job.small:
            # A model that Codex does not know gets `apply_patch` only through the shell.
            unused += ["goals", "multi_agent", "view_image", *([] if job.to_file else ["shell_tool"])]
        settings: dict[str, object] = {
            "model": job.model,
            "model_provider": "eval",
            "sandbox_mode": "workspace-write",
            "check_for_update_on_startup": False,
            "web_search": "disabled",
            "analytics": {"enabled": False},
            "features": dict.fromkeys(unused, False),
            "model_providers": {"eval": provider},
        }
        (home / ".codex").mkdir()
        if job.small:
            (instructions := home / "instructions.md").write_text(_SHORT_SYSTEM_PROMPT)
            settings["model_instructions_file"] = str(instructions)
            settings["skills"] = {"include_instructions": False}
        (home / ".codex" / "config.toml").write_text(tomlkit.dumps(settings))
        return {_KEY_VARIABLE: job.key}

    def command(self, job: Job, *, with_plugin: bool, resume: bool) -> list[str]:
        # The only hooks in the throwaway home are those of plainly.
        flags = ["--json", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"]
        return ["codex", "exec", *flags, *["resume", "--last"] * resume, "-"]

    def read(self, job: Job, events: list[dict[str, Any]]) -> Said | None:
        text = ""
        for event in events:
            match event:
                case {"type": "item.completed", "item": {"type": "agent_message", "text": str(said)}}:
                    text = said
                case {"type": "turn.completed", "usage": {"input_tokens": int(read), "output_tokens": int(written)}}:
                    return Said(text, Usage(read, written))
                case {"type": "turn.failed", "error": {"message": str(message)}}:
                    return Said("", Usage(), message)
        return None


AGENTS: dict[str, Agent] = {"claude-code": Claude(), "pi": Pi(), "codex": Codex()}


def json_lines(output: bytes) -> Iterator[dict[str, Any]]:
    for line in output.split(b"\n"):
        with suppress(ValueError):
            if isinstance(event := json.loads(line), dict):
                yield event
