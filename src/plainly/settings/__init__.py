"""Settings as a plain value that callers pass down. `plainly.config` builds it from flags, variables and files."""

from typing import Literal

import msgspec

from plainly.settings.gates import Gates
from plainly.settings.judges import JudgeSettings, ReviewSettings
from plainly.settings.prose import Check, Limits, Words
from plainly.settings.rewrite import Rewrite, Style
from plainly.settings.section import Section
from plainly.settings.writer import WriterSettings

Profile = Literal["docs", "chat", "peer-eng", "ste"]
Severity = Literal["error", "warning"]
Level = Literal["error", "warning", "off"]


class Settings(Section, frozen=True):
    profile: Profile = "docs"
    rules: dict[str, Level] = msgspec.field(default_factory=dict)  # By rule id, over the levels of the profile.
    select: tuple[str, ...] | None = None  # Only these rules run, also if the profile has them off.
    fail_on: Severity = "error"
    text_type: Literal["descriptive", "procedural", "auto"] = "descriptive"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    limits: Limits = Limits()
    check: Check = Check()
    words: Words = msgspec.field(default_factory=Words)
    style: Style = Style()
    rewrite: Rewrite = Rewrite()
    writer: WriterSettings = WriterSettings()
    review: ReviewSettings = ReviewSettings()
    judge: JudgeSettings = JudgeSettings()
    gates: Gates = msgspec.field(default_factory=Gates)

    def blocks(self, severity: Severity) -> bool:
        return severity == "error" or self.fail_on == "warning"
