"""The steps from one state to the next."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.normalizer import Choice, every_finding, normalize
from plainly.normalizer.layout import take_out
from plainly.oracle.engine import Report, examine
from plainly.rewrite_loop.referee.passages import cut_passages
from plainly.rewrite_loop.referee.state import Passage, Refusal, State, findings_in
from plainly.rewrite_loop.referee.trial import Judgement, Trial, builtin_sources
from plainly.settings import Settings

_QUOTED_CHARACTERS = 4000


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


def record(
    state: State,
    candidates: Mapping[str, str],
    *,
    faults: Mapping[str, str] | None = None,
    dropped: Iterable[Refusal] = (),
) -> State:
    """Judge one attempt.

    `faults` says why a passage got no candidate. `dropped` has the changes that belong to no passage.
    """
    if state.phase != "reworking":
        raise PlainlyError(f"The rewrite is over (its phase is {state.phase}), so it takes no more attempts.")
    trial = Trial(state)
    judgement = trial.judge({one.id: candidates[one.id] for one in state.open_passages if one.id in candidates})
    judgement.refused |= {key: [fault] for key, fault in (faults or {}).items()}
    return _after_attempt(state, trial, judgement, candidates, dropped)


def record_fixes(state: State) -> State:
    """Judge the unsafe fixes as one attempt. If there is none, the state stays as it is."""
    if not (sources := builtin_sources(state)):
        return state
    trial = Trial(state)
    texts = {one.id: take_out(sources[one.id], one.frame) for one in state.open_passages if one.id in sources}
    return _after_attempt(state, trial, trial.judge_fixes(sources), texts, ())


def _after_attempt(
    state: State, trial: Trial, judgement: Judgement, candidates: Mapping[str, str], dropped: Iterable[Refusal]
) -> State:
    attempt = state.attempt + 1
    open_lines = {passage.id: passage.line for passage in state.open_passages}
    strays = {key: [f'No open passage has the id "{key}".'] for key in candidates if key not in open_lines}
    refusals = [
        Refusal(key, open_lines.get(key), attempt, tuple(reasons), candidates.get(key, "")[:_QUOTED_CHARACTERS])
        for key, reasons in sorted((judgement.refused | strays).items(), key=lambda pair: open_lines.get(pair[0], 0))
    ]
    refusals += [replace(refusal, attempt=attempt) for refusal in dropped]
    return replace(_advanced(state, trial, judgement), attempt=attempt, refusals=(*state.refusals, *refusals))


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
    trial = Trial(state)
    judgement = trial.judge_fixes(builtin_sources(state))
    judgement.refused.clear()
    return _advanced(state, trial, judgement)


def _advanced(state: State, trial: Trial, judgement: Judgement) -> State:
    report, spans = trial.report(judgement.accepted)
    findings = state.in_scope(report)
    blocking = state.blocking(findings)

    def advance(passage: Passage) -> Passage:
        span = spans[passage.id]
        line, _ = report.document.lines.position(span.start)
        passage = replace(passage, line=line, findings=tuple(findings_in(blocking, span)))
        if passage.id not in judgement.accepted:
            return replace(passage, refusal=tuple(judgement.refused.get(passage.id, passage.refusal)))
        to_review = tuple(judgement.to_review.get(passage.id, ()))
        return replace(
            passage, source=judgement.accepted[passage.id], on_purpose=False, refusal=(), to_review=to_review
        )

    return replace(state, findings=tuple(findings), passages=tuple(map(advance, state.passages)))
