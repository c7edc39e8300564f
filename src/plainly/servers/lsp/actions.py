"""The actions that the editor offers at a place, and the edit of each."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from lsprotocol import types

from plainly.errors import PlainlyError
from plainly.normalizer import normalize
from plainly.normalizer.directives import suppression_of
from plainly.oracle.engine import Report
from plainly.oracle.finding import Edit, Finding, edited_part
from plainly.oracle.source import Span
from plainly.rewrite_loop.referee.state import findings_in
from plainly.rewrite_loop.run.selection import selected_blocks
from plainly.servers.lsp.buffer import Checked
from plainly.servers.lsp.diagnostics import diagnostic_of
from plainly.servers.lsp.positions import edits_between
from plainly.terminal import printable_words

QUICK_FIX, FIX_ALL, REFACTOR = "quickfix", "source.fixAll.plainly", "refactor.rewrite"
REWRITE, CANCEL, ADD_TO_GLOSSARY = "plainly.rewrite", "plainly.cancelRewrite", "plainly.addToGlossary"

_MOST_FINDINGS = 8  # A selection of the whole page must not give a menu of hundreds.
_LONGEST_QUOTE = 40
_LONGEST_TERM = 4  # In words.


class Pick(msgspec.Struct, frozen=True):
    """The `data` of an action. Its edit takes several lints, so it waits until the user picks the action."""

    uri: str
    version: int
    action: Literal["fix", "fix-all", "suppress"]
    rule: str = ""
    span: tuple[int, int] = (0, 0)


def offers(checked: Checked, params: types.CodeActionParams, is_rewriting: bool) -> list[types.CodeAction]:
    only = [_name(kind) for kind in params.context.only or ()]
    # An editor also asks at each move of the cursor, and a bulb on each good paragraph would be noise.
    is_asked_for = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic

    def is_wanted(kind: str | None) -> bool:
        return not only or any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)

    found: list[types.CodeAction] = []
    if is_wanted(QUICK_FIX) or is_wanted(REFACTOR):  # A save must not wait for the unsafe fixes of a menu.
        found += _offers(checked, params.range, is_rewriting, is_asked_for)
    if only:  # An editor asks for this kind when it saves. A menu would show it a second time.
        found += _fix_all(checked, FIX_ALL)
    return [action for action in found if is_wanted(action.kind)]


def edits_of(pick: Pick, checked: Checked) -> list[Edit]:
    source = checked.source

    def is_picked(finding: Finding) -> bool:
        return (finding.rule, finding.span) == (pick.rule, pick.span)

    def choose(report: Report) -> list[Finding]:
        return list(filter(is_picked, report.findings)) if report.document.source == source.text else []

    if pick.action == "fix-all":
        fixed = normalize(source.text, source.name, source.settings, kind=source.kind, choose=source.choose)
        return list(edits_between(source.text, fixed.text))
    if not (finding := next(filter(is_picked, checked.findings), None)):
        raise PlainlyError("That finding is gone, so the text stays as it is.")
    if pick.action == "suppress":
        if edits := suppression_of(finding, checked.report.document, source.settings):
            return edits
        raise PlainlyError(f"No place near this text is safe for a comment with `plainly-disable {pick.rule}`.")
    fixed = normalize(
        source.text, source.name, source.settings, kind=source.kind, unsafe=not finding.fix, choose=choose
    )
    if not fixed.fixed:
        raise PlainlyError("That fix would change the markup or the layout around it, so the text stays as it is.")
    return list(edits_between(source.text, fixed.text))


def _offers(checked: Checked, place: types.Range, is_rewriting: bool, is_asked_for: bool) -> Iterator[types.CodeAction]:
    selection = checked.positions.span(place)
    findings = checked.findings_at(selection)[:_MOST_FINDINGS]
    yield from filter(None, (_fix(finding, checked) for finding in findings))

    blocks = selected_blocks(checked.report, selection)
    is_failing = any(findings_in(checked.findings, block) for block in blocks)
    if is_rewriting:
        yield _command("Cancel the rewrite", QUICK_FIX, CANCEL)
    elif blocks and (is_failing or is_asked_for):
        title = "Rewrite this passage" if len(blocks) == 1 else f"Rewrite these {len(blocks)} passages"
        target = {"uri": checked.uri, "range": place, "version": checked.version}
        yield _command(f"{title} with plainly", QUICK_FIX if is_failing else REFACTOR, REWRITE, target)

    if findings or is_asked_for:
        yield from _fix_all(checked, QUICK_FIX)
    for words in dict.fromkeys(one.words for one in findings if _is_a_term(one, checked)):
        term = {"uri": checked.uri, "words": words}
        yield _command(f"Add {_quoted(words)} to the glossary", QUICK_FIX, ADD_TO_GLOSSARY, term)
    for finding in {(one.rule, one.line): one for one in findings if _can_be_suppressed(one, checked)}.values():
        title = f"Suppress {finding.rule} {'in this file' if finding.whole_text else 'here'}"
        yield _edit(title, QUICK_FIX, _pick("suppress", finding, checked))


def _fix_all(checked: Checked, kind: str) -> Iterator[types.CodeAction]:
    if any(finding.fix for finding in checked.findings):
        yield _edit("Apply all safe fixes", kind, Pick(checked.uri, checked.version, "fix-all"))


def _fix(finding: Finding, checked: Checked) -> types.CodeAction | None:
    rule = checked.report.rules.get(finding.rule)
    can_be_unsafe = not finding.fix and rule is not None and rule.fixes in ("unsafe", "both")
    fix = checked.with_unsafe_fixes[finding.rule, finding.span].fix if can_be_unsafe else finding.fix
    if fix is None:
        return None
    # An edit can hold only a part of the words, or the space beside them too.
    spans = [finding.span, *(edit.span for edit in fix.edits)]
    part = Span(min(span.start for span in spans), max(span.end for span in spans))
    old, new = part.of(checked.source.text), edited_part(checked.source.text, part, fix.edits)
    if max(len(old), len(new)) > _LONGEST_QUOTE:
        title = f"Fix {finding.rule}"
    else:
        title = f"Replace {_quoted(old)} with {_quoted(new)}" if new.strip() else f"Remove {_quoted(old)}"
    action = _edit(title if fix.safe else f"{title} (check the meaning)", QUICK_FIX, _pick("fix", finding, checked))
    action.diagnostics, action.is_preferred = [diagnostic_of(finding, checked)], fix.safe
    return action


def _is_a_term(finding: Finding, checked: Checked) -> bool:
    rule = checked.report.rules.get(finding.rule)
    return rule is not None and rule.word_list and 0 < len(finding.words.split()) <= _LONGEST_TERM


def _can_be_suppressed(finding: Finding, checked: Checked) -> bool:
    rule = checked.report.rules.get(finding.rule)
    return rule is not None and not rule.checks_directives


def _pick(action: Literal["fix", "suppress"], finding: Finding, checked: Checked) -> Pick:
    return Pick(checked.uri, checked.version, action, finding.rule, finding.span)


def _edit(title: str, kind: str, pick: Pick) -> types.CodeAction:
    return types.CodeAction(title, kind, data=msgspec.to_builtins(pick))


def _command(title: str, kind: str, name: str, *arguments: object) -> types.CodeAction:
    return types.CodeAction(title, kind, command=types.Command(title, name, arguments=list(arguments)))


def _name(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


def _quoted(words: str) -> str:
    return f'"{printable_words(words)}"'
