"""What the editor shows of a finding: its underline and its hover."""

from lsprotocol import types

from plainly.markdown_text import as_block, as_text
from plainly.oracle.finding import Finding
from plainly.oracle.rule import Rule
from plainly.oracle.source import Span
from plainly.servers.lsp.buffer import Checked
from plainly.terminal import printable

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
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
    summary, reason = (as_text(text) if rule.is_teams else text for text in (rule.summary, rule.reason))
    examples = [f"{title}:\n{as_block(text)}" for title, text in (("Bad", rule.bad), ("Good", rule.good)) if text]
    return "\n\n".join(filter(None, [f"**{rule.id}**: {summary}", reason, *examples]))
