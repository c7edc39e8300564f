"""Settings as a plain value that callers pass down. `plainly.config` builds it from flags, variables and files."""

from typing import Literal

import msgspec

from plainly.settings.gates import Gates
from plainly.settings.judges import JudgeSettings, ReviewSettings
from plainly.settings.prose import Check, CustomRule, Level, Limits, Severity, Words
from plainly.settings.rewrite import Rewrite, Style
from plainly.settings.section import Section
from plainly.settings.vale import ValeSettings
from plainly.settings.writer import WriterSettings

__all__ = ["Level", "Profile", "Settings", "Severity"]

Profile = Literal["docs", "chat", "peer-eng", "ste", "plain"]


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
    custom_rules: tuple[CustomRule, ...] = ()
    style: Style = Style()
    rewrite: Rewrite = Rewrite()
    writer: WriterSettings = WriterSettings()
    review: ReviewSettings = ReviewSettings()
    judge: JudgeSettings = JudgeSettings()
    vale: ValeSettings = ValeSettings()
    gates: Gates = msgspec.field(default_factory=Gates)

    def blocks(self, severity: Severity) -> bool:
        return severity == "error" or self.fail_on == "warning"

    @property
    def has_own_rules(self) -> bool:
        return bool(self.words.terms or self.custom_rules or self.vale.target)

    @property
    def parts_to_read(self) -> Check:
        """`check`, with the headings and the tables if a rule of the team reads them."""
        scopes = {part for rule in self.custom_rules for part in rule.parts or ()}
        reads_all = bool(self.words.terms or self.vale.target)
        return msgspec.structs.replace(
            self.check,
            headings=self.check.headings or reads_all or "headings" in scopes,
            tables=self.check.tables or reads_all or "tables" in scopes,
        )
