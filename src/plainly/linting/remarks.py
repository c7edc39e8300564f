"""The `findings` format, which review gates read and reviewers write. Its keys are a contract."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Annotated, Literal

import msgspec

from plainly.digests import short_digest
from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.oracle.changes import identity
from plainly.oracle.finding import Finding
from plainly.oracle.source import BOM, Span

_Text = Annotated[str, msgspec.Meta(min_length=1)]
_PLACE = re.compile(r"(?P<path>[^\n]{1,1000}?):(?P<line>[1-9]\d{0,8}):(?P<column>[1-9]\d{0,8}):?\s+(?=\S)")


class Remark(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    id: _Text
    severity: Literal["critical", "high", "medium", "low"]
    description: _Text
    category: str
    resolved: bool | msgspec.UnsetType = msgspec.UNSET
    resolution_note: str | msgspec.UnsetType = msgspec.UNSET

    def as_finding(self, origin: str) -> Finding:
        """Its place is the one that starts the description, or else the top of the reviewer's file."""
        place = _PLACE.match(self.description)
        path, line, column = (place["path"], int(place["line"]), int(place["column"])) if place else (origin, 1, 1)
        message = self.description[place.end() if place else 0 :]
        return Finding(
            rule=self.category or "review",
            severity="error" if self.severity in ("critical", "high") else "warning",
            message=message,
            path=path,
            line=line,
            column=column,
            end_line=line,
            end_column=column,
            span=Span(0, 0),
            words="",
            context=message,
        )


class _Review(msgspec.Struct, forbid_unknown_fields=True):
    findings: list[Remark]


def read_remarks(paths: Sequence[Path]) -> list[tuple[str, Remark]]:
    """Each finding of the reviewers, with the name of its file."""
    remarks: dict[str, tuple[str, Remark]] = {}
    for path in paths:
        try:
            review = msgspec.json.decode(read_text(path).removeprefix(BOM), type=_Review)
        except msgspec.DecodeError as error:
            raise PlainlyError(f"{path}: this is not in the form of `--format findings`: {error}.") from error
        for remark in review.findings:
            if remark.id in remarks:
                raise PlainlyError(f'{path}: the id "{remark.id}" is not unique. {remarks[remark.id][0]} has it first.')
            remarks[remark.id] = str(path), remark
    return list(remarks.values())


def stable_ids(findings: Iterable[Finding]) -> Iterator[str]:
    """An id for each finding, which stays the same when lines move."""
    seen: Counter[str] = Counter()
    for finding in findings:
        digest = short_digest((PurePath(finding.path).as_posix(), *identity(finding)))
        seen[digest] += 1
        yield f"plainly-{digest}-{seen[digest]}"


def as_remarks(findings: Sequence[Finding], errors: Sequence[str]) -> list[Remark]:
    """A gate sees no exit code. So a file that plainly cannot lint must block as a finding."""
    remarks = [
        Remark(
            stable_id,
            "high" if finding.severity == "error" else "low",
            f"{finding.path}:{finding.line}:{finding.column} {finding.message}",
            finding.rule,
        )
        for stable_id, finding in zip(stable_ids(findings), findings, strict=True)
    ]
    failures = dict.fromkeys(errors)
    return remarks + [
        Remark(f"plainly-{short_digest((error,))}", "critical", error, "not-linted") for error in failures
    ]
