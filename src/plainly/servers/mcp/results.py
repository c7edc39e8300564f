"""The shapes of the results, for the output schemas. A key that a command also gives has the same meaning."""

from typing import Annotated, Literal, NotRequired, TypedDict

from plainly.rewrite_loop.referee.state import Phase
from plainly.servers.mcp.tool import about
from plainly.settings import Level, Severity

_NextOffset = Annotated[int, about('There is more. Give this as "offset" to get it.')]
_Errors = Annotated[list[str], about("Why a file failed. The other files are not affected.")]


class Result(TypedDict):
    omitted: NotRequired[Annotated[dict[str, int], about("For each list that was cut, how many entries it lacks.")]]
    notes: NotRequired[Annotated[list[str], about("What was cut, and remarks on the settings.")]]


class Edit(TypedDict):
    start: int
    end: int
    text: str


class Repair(TypedDict):
    safe: bool
    edits: Annotated[list[Edit], about("The offsets count code points from 0.")]


class Finding(TypedDict):
    path: str
    rule: str
    severity: Severity
    line: int
    column: int
    end_line: int
    end_column: Annotated[int, about("One past the last character. Lines and columns count from 1.")]
    cell: NotRequired[Annotated[int, about("In a notebook, from 1.")]]
    message: str
    words: Annotated[str, about("Of a long sentence or paragraph, only the opening.")]
    fix: Repair | None


class Skipped(TypedDict):
    path: str
    reason: str


class Checked(Result):
    clean: Annotated[bool, about("No blocking finding remains, and no file failed.")]
    findings: list[Finding]
    skipped: list[Skipped]
    skipped_paragraphs: Annotated[dict[str, int], about("By reason.")]
    errors: _Errors


class Counts(TypedDict):
    files: int
    errors: int
    warnings: int


class LintSummary(Counts):
    words: int
    fixable: int
    old: Annotated[int, about('The findings that the baseline or "since" left out.')]
    errors_per_100_words: float


class RuleCount(TypedDict):
    rule: str
    severity: Severity
    findings: int
    fixable: int


class Linted(Checked):
    summary: Annotated[LintSummary, about("Of all findings, also those that the result omits.")]
    statistics: list[RuleCount]
    next_offset: NotRequired[_NextOffset]


class FixSummary(Counts):
    fixed: int


class FixedFile(TypedDict):
    path: str
    diff: str


class Fixed(Checked):
    summary: FixSummary
    files: Annotated[list[FixedFile], about("The files that a fix changes.")]
    text: NotRequired[Annotated[str, about('The whole new version of the argument "text".')]]


class Remark(TypedDict):
    old_line: int | None
    new_line: int | None
    message: str


class Breach(Remark):
    kind: str


class GuardSummary(TypedDict):
    changed: Annotated[int, about("The passages that differ.")]
    breaches: int


class Guarded(Result):
    clean: Annotated[bool, about("The guard found no change of meaning. That is no proof.")]
    breaches: list[Breach]
    to_review: Annotated[list[Remark], about("Changes of strength that the user must see.")]
    summary: GuardSummary


class Rule(TypedDict):
    id: str
    level: Level
    summary: str
    aliases: NotRequired[list[str]]
    profiles: NotRequired[dict[str, Level]]
    fix: NotRequired[Literal["safe", "unsafe", "both"] | None]
    reason: NotRequired[str]
    bad: NotRequired[str]
    good: NotRequired[str]
    limit: NotRequired[Annotated[str, about("What the settings of the project demand.")]]


class Explained(Result):
    rules: list[Rule]


class InFile(TypedDict):
    path: NotRequired[Annotated[str, about("Only in a session with several files.")]]


class ShortFinding(TypedDict):
    rule: str
    words: str
    message: str


class Passage(InFile):
    id: str
    line: int
    text: str
    findings: list[ShortFinding]
    warnings: list[ShortFinding]
    can_split: Annotated[bool, about("It can become several paragraphs or a list.")]
    keep: Annotated[list[str], about("Words that must stay.")]
    context: str


class Refusal(InFile):
    id: str | None
    line: int | None
    reasons: list[str]


class LeftFinding(InFile):
    id: str
    line: int
    rule: str
    words: str
    why: str


class SafeFix(InFile):
    line: int
    old: str
    new: str


class ReviewNote(InFile):
    id: str
    line: int
    message: str


class SessionFile(TypedDict):
    path: str
    phase: Phase
    attempt: int
    clean: bool
    changed: bool


class Packet(Result):
    session: str
    phase: Phase
    attempt: Annotated[int, about("The attempts that are used.")]
    max_attempts: int
    blocking_count: int
    next_action: str
    clean: bool
    refused: list[Refusal]
    passages: Annotated[list[Passage], about("The passages to rewrite.")]
    optional: Annotated[list[Passage], about("The safe fixes made these clean. You can improve them.")]
    left: list[LeftFinding]
    safe_fixes: list[SafeFix]
    to_review: list[ReviewNote]
    awaiting_review: Annotated[list[str], about("The ids of the rewrites that no fresh reader saw.")]
    findings: NotRequired[Annotated[list[Finding], about("At the end, the blocking findings that remain.")]]
    files: NotRequired[list[SessionFile]]
    text: NotRequired[Annotated[str, about("At the end of a session on a text, the final version.")]]
    guide: NotRequired[Annotated[str, about("How to edit, with the rules and the style guide of the project.")]]
    diffs: NotRequired[list[FixedFile]]
    next_offset: NotRequired[_NextOffset]


class ReviewPrompt(Result):
    prompt: Annotated[str | None, about("Null if no passage awaits a review.")]


class AppliedFile(TypedDict):
    path: str
    written: Annotated[bool, about("False if the file had this text already.")]


class Applied(Result):
    files: list[AppliedFile]
    errors: _Errors
