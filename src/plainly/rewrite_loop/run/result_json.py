"""The JSON that the results of `fix` and `rewrite` share. The keys are public."""

from collections.abc import Iterable

from plainly.diffs import unified_diff
from plainly.oracle.finding import Finding
from plainly.project.collection import Collected
from plainly.project.source import Source


def file_json(source: Source, text: str, written: bool) -> dict[str, object]:
    diff = unified_diff(source.name, source.text, text)
    return {
        "path": source.name,
        "changed": text != source.text,
        "written": written,
        "text": text,
        "diff": diff and diff + "\n",
    }


def left_out_json(collected: Collected) -> dict[str, object]:
    return {
        "skipped": [{"path": item.path, "reason": item.reason} for item in collected.skipped],
        "skipped_paragraphs": collected.skipped_paragraphs,
        "errors": collected.errors,
    }


def count_levels(findings: Iterable[Finding]) -> dict[str, int]:
    severities = [finding.severity for finding in findings]
    return {"errors": severities.count("error"), "warnings": severities.count("warning")}
