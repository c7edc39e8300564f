"""The steps from one state to the next."""

from msgspec.structs import replace

from plainly.normalizer import Choice, every_finding, normalize
from plainly.oracle.engine import Report, examine
from plainly.rewrite_loop.referee.passages import cut_passages
from plainly.rewrite_loop.referee.state import Passage, State, findings_in
from plainly.rewrite_loop.referee.trial import MOST_REASONS, Checks, Trial, builtin_sources
from plainly.settings import Settings


def start(
    text: str,
    path: str,
    settings: Settings,
    *,
    kind: str | None = None,
    choose: Choice | None = None,
    all_passages: bool = False,
) -> State:
    """Apply the safe fixes and find the failing passages. `all_passages` takes the clean ones too."""
    first = examine(text, path, settings, kind=kind)
    return start_from(first, settings, kind=kind, choose=choose or every_finding, all_passages=all_passages)


def start_from(first: Report, settings: Settings, *, kind: str | None, choose: Choice, all_passages: bool) -> State:
    """As `start`, for a caller that needs the report on the text too."""
    text, path = first.document.source, first.document.path
    needs_fixes = settings.rewrite.normalize and any(finding.fix for finding in first.findings)
    report = normalize(text, path, settings, kind=kind, choose=choose).report if needs_fixes else first
    findings = choose(report)
    chosen = set(findings)
    blocking = [finding for finding in findings if settings.blocks(finding.severity)]
    by_sentence = settings.rewrite.small_model
    defaults = Settings()
    state = State(
        path=path,
        kind=kind,
        # A stored state must not hold the command or the URL of a writer.
        settings=replace(settings, writer=defaults.writer, gates=defaults.gates),
        original=text,
        base=report.document.source,
        words=first.document.word_count,
        ignored=tuple(finding for finding in report.findings if finding not in chosen),
        findings_before=tuple(choose(first)),
        findings=tuple(findings),
        passages=tuple(cut_passages(report, blocking, all_passages=all_passages, by_sentence=by_sentence)),
    )
    return _with_builtin_repairs(state) if settings.rewrite.applies_unsafe_fixes else state


def decide(state: State, checks: Checks) -> tuple[State, dict[str, list[str]]]:
    """Give each passage its best version. The second value has the reasons for each refusal."""
    refused = checks.refused | {
        key: [*map(str, candidate.questions)][:MOST_REASONS]
        for key, candidate in checks.passed.items()
        if candidate.questions
    }
    accepted = {key: candidate for key, candidate in checks.passed.items() if key not in refused}

    def decided(passage: Passage) -> Passage:
        if (candidate := accepted.get(passage.id)) is None:
            return replace(passage, refusal=tuple(refused.get(passage.id, passage.refusal)))
        return replace(passage, source=candidate.source, on_purpose=False, refusal=(), to_review=candidate.to_review)

    return _examined(replace(state, passages=tuple(map(decided, state.passages)))), refused


def stop(state: State) -> State:
    """End the rewrite before its cap."""
    return replace(state, stopped=True)


def settle(state: State, text: str) -> State:
    """End the rewrite with a text that has only some of its changes, because the user chose among them."""
    no_fixes = replace(state.settings.rewrite, normalize=False, unsafe=False, small_model=False)
    settings = replace(state.settings, rewrite=no_fixes)
    chosen = start(text, state.path, settings, kind=state.kind, choose=state.in_scope)
    return replace(state, base=text, findings=chosen.findings, passages=chosen.passages, stopped=True)


def _with_builtin_repairs(state: State) -> State:
    """They use no attempt, and a refusal of them is no feedback for the writer."""
    passed = Trial(state).check_fixes(builtin_sources(state)).passed
    return decide(state, Checks({key: one for key, one in passed.items() if not one.questions}))[0]


def _examined(state: State) -> State:
    """With the findings and the lines of its text."""
    report, spans = Trial(state).report({})
    findings = state.in_scope(report)
    blocking = state.blocking(findings)

    def placed(passage: Passage) -> Passage:
        span = spans[passage.id]
        line, _ = report.document.lines.position(span.start)
        return replace(passage, line=line, findings=tuple(findings_in(blocking, span)))

    return replace(state, findings=tuple(findings), passages=tuple(map(placed, state.passages)))
