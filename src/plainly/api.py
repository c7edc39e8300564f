"""The public functions. They read no settings file unless the caller passes the result of `load_settings`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec.structs import replace

from plainly.config import load_config
from plainly.errors import PlainlyError
from plainly.meaning import Breach, compare_texts
from plainly.meaning.judges.protocol import Pair, final_breaches
from plainly.normalizer import normalize
from plainly.oracle.engine import examine
from plainly.oracle.finding import Finding
from plainly.rewrite_loop.attempt.driver import run_loop
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.leaving import LeftFinding
from plainly.rewrite_loop.referee.pairs import awaiting_review
from plainly.rewrite_loop.referee.state import MissedReview, Refusal, ReviewNote
from plainly.rewrite_loop.run.budget import Budget
from plainly.rewrite_loop.run.judge_choice import choose_judge, likely_judges
from plainly.rewrite_loop.writers import Chosen, choose_writer
from plainly.settings import Settings
from plainly.writer_protocol import Answer, Request, Usage, Writer, WriterError

__all__ = [
    "Answer",
    "Breach",
    "Finding",
    "FixResult",
    "PlainlyError",
    "Request",
    "RewriteResult",
    "Settings",
    "Usage",
    "Writer",
    "WriterError",
    "fix",
    "guard",
    "lint",
    "load_settings",
    "rewrite",
]

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class FixResult:
    text: str
    findings: list[Finding]  # What is left.


@dataclass(frozen=True)
class RewriteResult:
    text: str
    clean: bool
    findings: list[Finding]  # What is left.
    attempts: int
    refused: list[Refusal]
    to_review: list[ReviewNote]
    usage: Usage
    error: WriterError | None  # The writer failed after its first answer. `text` has the passages from before that.
    unreviewed: list[MissedReview] = field(default_factory=list)
    left: list[LeftFinding] = field(default_factory=list)  # They are in `findings` too.


def lint(
    text: str,
    path: StrPath = "text.md",
    *,
    select: Iterable[str] | None = None,
    kind: str | None = None,
    settings: Settings | None = None,
) -> list[Finding]:
    """The findings of a text. `path` only chooses the format and names the findings."""
    return examine(text, os.fspath(path), _settings(settings, select), kind=kind).findings


def fix(
    text: str,
    path: StrPath = "text.md",
    *,
    unsafe: bool = False,
    select: Iterable[str] | None = None,
    kind: str | None = None,
    settings: Settings | None = None,
) -> FixResult:
    """The text with the safe fixes applied, and the findings that are left."""
    fixed = normalize(text, os.fspath(path), _settings(settings, select), kind=kind, unsafe=unsafe)
    return FixResult(fixed.text, fixed.findings)


def guard(source: str, rewrite: str, *, settings: Settings | None = None) -> list[Breach]:
    """What a rewrite of one passage changed in its meaning. An empty list is a pass.

    `settings` can add the judges. It raises `PlainlyError` if one of them fails.
    """
    settings = _settings(settings, None)
    judge, comparison = choose_judge(settings, None, Budget()), compare_texts(source, rewrite, settings)
    if judge is None or comparison.exact or source.split() == rewrite.split():
        return comparison.breaches
    pair = Pair("passage", source, rewrite, questions=tuple(map(str, comparison.grammar)))
    opinions = judge.judge([pair])
    if opinions.error:
        raise opinions.error
    return final_breaches(comparison, opinions.by_id.get(pair.id))


def rewrite(
    text: str,
    path: StrPath = "text.md",
    *,
    writer: Writer | str | None = None,
    review: bool | None = None,
    max_attempts: int | None = None,
    select: Iterable[str] | None = None,
    kind: str | None = None,
    settings: Settings | None = None,
) -> RewriteResult:
    """Rewrite the failing passages. `writer` is the name of a writer, or your own object with a `write` method.

    `review` turns the reviewer on or off. It raises `WriterError` if the writer gives no answer at all.
    """
    settings = _settings(settings, select)
    if max_attempts is not None:
        settings = _with_value(settings, "rewrite", "max-attempts", max_attempts)
    if review is not None:
        settings = _with_value(settings, "review", "enabled", review)
    if isinstance(writer, str):
        settings, writer = _with_value(settings, "writer", "name", writer), None
    elif writer is not None and not hasattr(writer, "write"):
        raise TypeError("A writer is a name, or an object with a method `write(request) -> Answer`.")
    state = referee.start(text, os.fspath(path), settings, kind=kind)
    judge = None
    if state.phase == "reworking" or (likely_judges(settings) and awaiting_review(state)):
        chosen = choose_writer(settings) if writer is None else Chosen(writer, "object", None, "You gave this writer.")
        writer, judge = chosen.writer, choose_judge(settings, chosen, Budget())
    outcome = run_loop(state, writer, judge)
    state = outcome.state
    if outcome.error and not state.attempt:
        raise outcome.error
    return RewriteResult(
        text=state.text,
        clean=state.clean,
        findings=list(state.findings),
        attempts=state.attempt,
        refused=list(state.refusals),
        to_review=state.to_review,
        usage=outcome.usage,
        error=outcome.error,
        unreviewed=state.unreviewed,
        left=state.left,
    )


def load_settings(path: StrPath = ".", overrides: dict[str, object] | None = None) -> Settings:
    """The settings that the command line uses for a file or a folder. `overrides` has values by dotted key."""
    place = Path(path).absolute()
    if place.is_dir():
        return load_config(place, flags=overrides).settings
    return load_config(place.parent, flags=overrides).for_path(place)


def _settings(settings: Settings | None, select: Iterable[str] | None) -> Settings:
    settings = settings or Settings()
    if not isinstance(settings, Settings):
        raise TypeError("`settings` takes the result of `plainly.load_settings(path, overrides)`.")
    if select is None:
        return settings
    return replace(settings, select=(select,) if isinstance(select, str) else tuple(select))


def _with_value(settings: Settings, section_name: str, key: str, value: object) -> Settings:
    section = getattr(settings, section_name)
    try:
        return replace(
            settings, **{section_name: msgspec.convert(msgspec.to_builtins(section) | {key: value}, type(section))}
        )
    except msgspec.ValidationError as error:
        raise PlainlyError(f"{value!r} is not a valid {section_name} {key}: {error}.") from error
