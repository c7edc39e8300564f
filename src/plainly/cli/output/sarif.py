"""Findings as a SARIF 2.1.0 log, for code scanning."""

import os
from collections import Counter
from functools import cache, lru_cache, partial
from urllib.parse import quote

from plainly import __version__
from plainly.cli.output.checkout import Checkout
from plainly.cli.output.messages import counted
from plainly.linting.lint_run import LintRun
from plainly.linting.remarks import stable_ids
from plainly.oracle.finding import Edit, Finding
from plainly.oracle.rule_set import RuleSet
from plainly.oracle.source import Lines

_Json = dict[str, object]
_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MOST_RESULTS = 25_000  # GitHub rejects a log with more.


def sarif_log(run: LintRun) -> _Json:
    rule_ids = sorted({finding.rule for finding in run.findings})
    texts = {file.source.name: file.source.text for file in run.files}
    lines_of = lru_cache(maxsize=1)(lambda name: Lines(texts[name]))
    artifact = cache(partial(_artifact, Checkout()))
    kept = set(run.by_importance[:_MOST_RESULTS])
    results = (
        _result(finding, artifact(finding.path), lines_of(finding.path) if finding.fix else None)
        | {"ruleIndex": rule_ids.index(finding.rule), "partialFingerprints": {"plainly/v1": stable_id}}
        for index, (finding, stable_id) in enumerate(zip(run.findings, stable_ids(run.findings), strict=True))
        if index in kept
    )
    notes = [{"level": "error", "message": _message(error)} for error in run.collected.errors]
    notes += [
        {"level": "note", "message": _message(f"Skipped {path} ({reason}).")} for path, reason in run.collected.skipped
    ]
    if cut := cut_note(run):
        notes.append({"level": "warning", "message": _message(cut)})
    rules = RuleSet.of(run.collected.config.settings)
    described = [_rule(rule_id, rules) for rule_id in rule_ids]
    log = {
        "tool": {"driver": {"name": "plainly", "version": __version__, "rules": described}},
        "invocations": [{"executionSuccessful": not run.collected.errors, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [log]}


def cut_note(run: LintRun) -> str:
    """Empty if the log has each finding. action.yml knows this note by its first words."""
    cut = Counter(run.findings[index].severity for index in run.by_importance[_MOST_RESULTS:])
    if not cut:
        return ""
    return (
        f"The SARIF log has {_MOST_RESULTS:,} results, which is the limit of GitHub. "
        f"It lacks {' and '.join(counted(count, level) for level, count in cut.items())}. "
        "`plainly lint --format json` lists all findings."
    )


def _rule(rule_id: str, rules: RuleSet) -> _Json:
    if (rule := rules.get(rule_id)) is None:  # The category of a reviewer.
        return {"id": rule_id}
    reason = rule.reason or rule.summary  # A custom rule needs only its message.
    examples = [f"{title}: {text}" for title, text in (("Bad", rule.bad), ("Good", rule.good)) if text]
    return {
        "id": rule_id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": reason},
        "help": {"text": "\n\n".join([reason, *examples])},
    }


def _result(finding: Finding, artifact: _Json, lines: Lines | None) -> _Json:
    region = _region(finding.line, finding.column, finding.end_line, finding.end_column)
    result: _Json = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": _message(finding.message_with_cell),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }
    if finding.fix and lines:
        replacements = [_replacement(edit, lines) for edit in sorted(finding.fix.edits)]
        change = {"artifactLocation": artifact, "replacements": replacements}
        result["fixes"] = [{"description": _message(finding.message), "artifactChanges": [change]}]
    return result


def _replacement(edit: Edit, lines: Lines) -> _Json:
    region = _region(*lines.position(edit.span.start), *lines.position(edit.span.end))
    return {"deletedRegion": region, "insertedContent": {"text": edit.text}}


def _region(line: int, column: int, end_line: int, end_column: int) -> _Json:
    return {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}


def _artifact(checkout: Checkout, name: str) -> _Json:
    place = checkout.place_of(name)
    if place.is_absolute():
        return {"uri": place.as_uri()}
    return {"uri": quote(os.fsencode(place.as_posix())), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> _Json:
    """In a SARIF message, `[words](target)` is a link and `{0}` is a placeholder. A user's text makes neither."""
    return {"text": text.replace("](", "] (").replace("{", "{{").replace("}", "}}")}
