"""All that a gate knows besides the event."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from plainly.config import Config, load_config
from plainly.gates.events import Caller
from plainly.gates.host_session import HostSession
from plainly.gates.verdict import Status
from plainly.prompts import render
from plainly.settings import Settings
from plainly.settings.gates import Gates, Mode

MODE_VARIABLE = "PLAINLY_MODE"


@dataclass(frozen=True)
class Situation:
    caller: Caller
    config: Config
    session: HostSession
    _other_configs: dict[Path, Config] = field(default_factory=dict)

    def config_in(self, folder: Path) -> Config:
        """The settings of another project that the agent works in."""
        if folder not in self._other_configs:
            self._other_configs[folder] = load_config(folder, environ=self.caller.environ)
        return self._other_configs[folder]

    @property
    def gates(self) -> Gates:
        return self.config.settings.gates

    @cached_property
    def reply_settings(self) -> Settings:
        return self.config.for_profile(self.gates.reply.profile)

    @property
    def mode(self) -> Mode:
        return self.mode_in(self.config)

    def mode_in(self, config: Config) -> Mode:
        return self.session.mode if self.session.mode and not self.has_mode_variable else config.settings.gates.mode

    @property
    def has_mode_variable(self) -> bool:
        """The variable wins over the session. The settings already have its value."""
        return bool(self.caller.environ.get(MODE_VARIABLE))

    @property
    def can_repair(self) -> bool:
        return self.caller.can_repair and self.gates.repair

    @property
    def status(self) -> Status:
        score = None if self.mode == "off" else self.session.score
        holds_replies = self.mode == "strict" and self.gates.reply.enabled
        badge = say("badge", mode=self.mode, score=score) if self.gates.badge else ""
        return Status(self.mode, holds_replies, score, badge)


def say(template: str, **values: object) -> str:
    """All the words of the gates are in `prompts/templates/gates`."""
    return render(f"gates/{template}.j2", **values)
