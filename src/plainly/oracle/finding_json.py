"""Findings as JSON. The keys are public."""

from plainly.oracle.finding import Finding


def finding_json(finding: Finding) -> dict[str, object]:
    """Columns and offsets count code points, and each end is one past the last character."""
    fix = finding.fix and {
        "safe": finding.fix.safe,
        "edits": [{"start": span.start, "end": span.end, "text": text} for span, text in finding.fix.edits],
    }
    return {
        "path": finding.path,
        "rule": finding.rule,
        "severity": finding.severity,
        "line": finding.line,
        "column": finding.column,
        "end_line": finding.end_line,
        "end_column": finding.end_column,
        **({"cell": finding.cell} if finding.cell else {}),
        "message": finding.message,
        "words": finding.words,
        "fix": fix,
    }
