"""What the editor shows of a finding: its underline and its hover."""

import re

from lsprotocol import types

from plainly.oracle.finding import Finding
from plainly.oracle.rule import Rule
from plainly.oracle.source import Span
from plainly.servers.lsp.buffer import Checked
from plainly.terminal import printable

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_MOST_RULES = 3


def diagnostic_of(finding: Finding, checked: Checked) -> types.Diagnostic:
    place = checked.positions.range(checked.extent(finding))
    return types.Diagnostic(
        place, printable(finding.message), _SEVERITIES[finding.severity], finding.rule, source="plainly"
    )


def failure_of(cause: str) -> types.Diagnostic:
    """With no finding at all, a text that got no check would look clean."""
    top = types.Range(types.Position(0, 0), types.Position(1, 0))
    return types.Diagnostic(
        top, printable(f"This text is not checked. {cause}"), _SEVERITIES["error"], source="plainly"
    )


def hover_at(position: types.Position, checked: Checked) -> types.Hover | None:
    offset = checked.positions.offset(position)
    if not (findings := checked.findings_at(Span(offset, offset))):
        return None
    rules = filter(None, map(checked.report.rules.get, [*dict.fromkeys(one.rule for one in findings)][:_MOST_RULES]))
    text = printable("\n\n---\n\n".join(map(_explanation, rules)))
    content = types.MarkupContent(types.MarkupKind.Markdown, text)
    return types.Hover(content, checked.positions.range(checked.extent(findings[0])))


def _explanation(rule: Rule) -> str:
    """Our own rules have their reason in Markdown. That of a team's rule is any text."""
    summary, reason = (_escaped(text) if rule.is_teams else text for text in (rule.summary, rule.reason))
    examples = [f"{title}:\n{_fenced(text)}" for title, text in (("Bad", rule.bad), ("Good", rule.good)) if text]
    return "\n\n".join(filter(None, [f"**{rule.id}**: {summary}", reason, *examples]))


def _escaped(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
