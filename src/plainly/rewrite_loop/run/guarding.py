"""The guard and the judges on a rewrite from any source."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from plainly.config import Config
from plainly.errors import PlainlyError
from plainly.meaning import Breach
from plainly.meaning.documents.comparison import Difference, compare_versions
from plainly.meaning.judges.protocol import Judge, Opinions, final_breaches
from plainly.oracle.document import read_document
from plainly.oracle.formats import DATA_FILE, format_of, reason_to_skip
from plainly.rewrite_loop.run.judge_choice import JudgeLabel
from plainly.settings import Settings

Place = dict[str, object]


class JudgedDifference(NamedTuple):
    difference: Difference
    breaches: list[Breach]  # Those that stand after the judge.
    no_review: str = ""  # Why the judge gave no opinion.


@dataclass(frozen=True)
class JudgedVersions:
    differences: list[JudgedDifference]
    opinions: Opinions


def kind_to_compare(name: str, kind: str | None, texts: Sequence[str]) -> str | None:
    """One kind for both versions."""
    if kind is None and (found := next(filter(None, (format_of(name, text) for text in texts)), None)):
        return found.kind
    if kind is None and (reason := reason_to_skip(name)):
        if reason == DATA_FILE:
            raise PlainlyError(f"{name}: this is a data file, and it has no prose. Use --kind to force a format.")
        return "text"  # A comparison changes nothing, so it is safe to read other markup as plain text.
    return kind


def settings_of_file(file: Path, load: Callable[[Path], Config]) -> Settings:
    """`load` gives the settings for a folder."""
    file, config = file.absolute(), load(Path.cwd())
    return (config if file.is_relative_to(config.root) else load(file.parent)).for_path(file)


def differences_between(old: str, new: str, name: str, kind: str | None, settings: Settings) -> list[Difference]:
    before, after = (read_document(text, name, kind, settings.parts_to_read) for text in (old, new))
    return compare_versions(before, after, settings)


def judge_differences(differences: Sequence[Difference], judge: Judge | None) -> JudgedVersions:
    """An exact breach is final, so its passage goes to no judge."""
    pairs = {
        str(index): replace(one.pair, id=str(index))
        for index, one in enumerate(differences)
        if judge and one.pair and not one.comparison.exact
    }
    opinions = judge.judge(list(pairs.values())) if judge and pairs else Opinions({})

    def judged(key: str, difference: Difference) -> JudgedDifference:
        breaches = final_breaches(difference.comparison, opinions.by_id.get(key))
        return JudgedDifference(difference, breaches, opinions.fault_of(key) if key in pairs else "")

    return JudgedVersions([judged(str(index), one) for index, one in enumerate(differences)], opinions)


def guard_json(judged: JudgedVersions, labels: list[JudgeLabel]) -> dict[str, object]:
    """The keys are public."""
    found = [(place_json(one.difference), one) for one in judged.differences]
    breaches = [entry for at, one in found for entry in breaches_json(at, one.breaches)]
    return {
        "breaches": breaches,
        "to_review": [entry for at, one in found for entry in notes_json(at, one.difference)],
        "summary": {"changed": len(found), "breaches": len(breaches)},
        **judges_json(labels, judged.opinions, [(at, one.no_review) for at, one in found]),
    }


def place_json(difference: Difference) -> Place:
    return {"old_line": difference.old_line, "new_line": difference.new_line}


def breaches_json(at: Place, breaches: Sequence[Breach]) -> list[dict[str, object]]:
    return [{**at, "kind": breach.kind, "message": breach.message} for breach in breaches]


def notes_json(at: Place, difference: Difference) -> list[dict[str, object]]:
    return [{**at, "message": text} for text in difference.comparison.to_review]


def judges_json(
    labels: Sequence[JudgeLabel], opinions: Opinions, no_reviews: Sequence[tuple[Place, str]]
) -> dict[str, object]:
    """Empty for a run with no judge."""
    if not labels:
        return {}
    return {
        "judges": msgspec.to_builtins(labels),
        "unreviewed": [{**at, "reason": reason} for at, reason in no_reviews if reason],
        "usage": msgspec.to_builtins(opinions.usage),
    }
