"""A throwaway home and project, where an agent works with the gates of one arm."""

import os
import sys
import time
from pathlib import Path

import msgspec

from evals.arms.trials import Trial, grade
from evals.common.records import read_records
from evals.gates.agents import AGENTS, Job, Said, json_lines
from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.gates.observations import Observation
from plainly.oracle.language.model import ensure_model
from plainly.rewrite_loop.writers.answers import quote
from plainly.rewrite_loop.writers.process import find_program, run_program
from plainly.settings import Settings
from plainly.writer_protocol import Usage, WriterError

_NO_GATES = {f"PLAINLY_GATES_{gate}": "off" for gate in ("WRITE", "COMMIT", "PULL_REQUEST")}
ARMS = {
    "off": {"PLAINLY_MODE": "off"},
    "rules": {"PLAINLY_MODE": "on", "PLAINLY_GATES_REPLY_ENABLED": "false", **_NO_GATES},
    "on": {"PLAINLY_MODE": "on"},
    "strict": {"PLAINLY_MODE": "strict"},
}
_INSTALL_SECONDS = 120


class Prompt(msgspec.Struct, frozen=True):
    id: str
    task: str
    facts: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join([f"{self.task} Include these facts:", "", *(f"- {fact}" for fact in self.facts)])


class Workplace:
    """The resident process of the hooks ends by itself when `root` goes away."""

    def __init__(self, root: Path, job: Job, arm: str) -> None:
        self._job, self._arm, self._agent = job, arm, AGENTS[job.host]
        self._spent = Usage()  # In the current session.
        self._project, self._state, home = root / "project", root / "state", root / "home"
        self._project.mkdir(parents=True)
        home.mkdir()
        if job.url:
            base = {"HOME": str(home), **self._agent.prepare(job, home)}
        else:
            base = {name: value for name, value in os.environ.items() if not name.startswith("PLAINLY_")}
        self._environ = base | ARMS[arm] | {"PLAINLY_REWRITE_SMALL_MODEL": str(job.small).lower()}
        self._environ |= {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]),
            "PLAINLY_MODEL": str(ensure_model()),
            "XDG_STATE_HOME": str(self._state),
            "XDG_CONFIG_HOME": str(home / ".config"),
        }
        if self._agent.needs_install and arm != "off":
            install = [sys.executable, "-m", "plainly", "install", job.host]
            if (done := run_program(install, "", self._environ, _INSTALL_SECONDS, str(self._project))).code:
                raise done.failure("`plainly install`", [job.key])

    def run_trial(self, prompt: Prompt, *, resume: bool) -> Trial:
        """A reply is graded on the profile of the reply gate, and a file on that of the write gate."""
        settings = Settings() if self._job.to_file else Settings(profile="chat")
        file = self._project / "answer.md"
        file.unlink(missing_ok=True)
        delivery = (
            f"\n\nSave the text in the new file {file}." if self._job.to_file else "\n\nReply with the text only."
        )
        self._spent = self._spent if resume else Usage()
        known, began = len(self._decisions()), time.monotonic()
        said = self._ask(prompt.text + delivery, resume)
        seconds, decisions = round(time.monotonic() - began, 3), self._decisions()[known:]
        if said and said.text and self._arm in ("on", "strict") and not decisions:
            raise PlainlyError(f"No gate saw the reply in the arm {self._arm}, so {self._job.host} ran no hook.")
        text = (read_text(file) if file.exists() else "") if self._job.to_file else said.text if said else ""
        fault = "The time ran out." if said is None else None if text.strip() else "The agent gave no text."
        blocks = sum(decision.outcome == "blocked" for decision in decisions)
        source, result = grade(prompt.text, settings), grade(text, settings)
        return Trial(source, result, seconds, self._usage_of(said), blocks=blocks, fault=fault, facts=prompt.facts)

    def _usage_of(self, said: Said | None) -> Usage:
        if said is None:
            return Usage()
        before, now = self._spent if self._agent.sums_session else Usage(), said.usage
        self._spent = now
        cost = None if now.cost is None else now.cost - (before.cost or 0)
        return Usage(now.input_tokens - before.input_tokens, now.output_tokens - before.output_tokens, cost)

    def _ask(self, prompt: str, resume: bool) -> Said | None:
        """None if the time ran out, which is a result: a small model can write without end."""
        job = self._job
        name, *arguments = self._agent.command(job, with_plugin=self._arm != "off", resume=resume)
        if (program := find_program(name, self._environ)) is None:
            raise PlainlyError(f"`{name}` is not on PATH.")
        deadline = time.monotonic() + job.timeout
        try:
            done = run_program([program, *arguments], prompt, self._environ, job.timeout, str(self._project))
        except WriterError:
            if time.monotonic() < deadline:
                raise
            return None
        if (said := self._agent.read(job, list(json_lines(done.out)))) is None:
            raise done.failure(f"`{name}`", [job.key])
        if said.error:
            raise PlainlyError(f"`{name}` failed: {quote(said.error, [job.key])}")
        return said

    def _decisions(self) -> list[Observation]:
        files = sorted(self._state.glob("plainly/observations/decisions-*.jsonl"))
        return [decision for file in files for decision in read_records(file, Observation)]
