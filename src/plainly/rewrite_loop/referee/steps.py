"""The steps from one state to the next."""

from collections.abc import Container, Iterable, Mapping

from msgspec.structs import replace

from plainly.meaning import Comparison
from plainly.meaning.breach import quoted
from plainly.meaning.judges.protocol import Opinions, final_breaches
from plainly.normalizer import Choice, every_finding, normalize
from plainly.oracle.changes import identity
from plainly.oracle.engine import Report, examine
from plainly.rewrite_loop.referee.leaving import Leave, Plea, leaves_for
from plainly.rewrite_loop.referee.passages import cut_passages
from plainly.rewrite_loop.referee.safe_fixes import safe_fixes
from plainly.rewrite_loop.referee.salvage import sound_parts, unblamed_parts
from plainly.rewrite_loop.referee.state import Candidate, Passage, State, findings_in
from plainly.rewrite_loop.referee.trial import MOST_REASONS, Checks, Trial, builtin_sources
from plainly.settings import Settings

_PARTLY_KEPT = "The passage keeps the sentences of that rewrite that passed."


def start(
    text: str,
    path: str,
    settings: Settings,
    *,
    kind: str | None = None,
    choose: Choice | None = None,
    all_passages: bool = False,
    optional_passages: bool = True,
) -> State:
    """Apply the safe fixes and find the failing passages. `all_passages` takes the clean ones too."""
    first = examine(text, path, settings, kind=kind)
    return start_from(
        first,
        settings,
        kind=kind,
        choose=choose or every_finding,
        all_passages=all_passages,
        optional_passages=optional_passages,
    )


def start_from(
    first: Report,
    settings: Settings,
    *,
    kind: str | None,
    choose: Choice,
    all_passages: bool,
    optional_passages: bool = True,
) -> State:
    """As `start`, for a caller that needs the report on the text too."""
    text, path = first.document.source, first.document.path
    needs_fixes = settings.rewrite.normalize and any(finding.fix for finding in first.findings)
    report = normalize(text, path, settings, kind=kind, choose=choose).report if needs_fixes else first
    findings_before, findings = choose(first), choose(report)
    chosen = set(findings)
    blocking = [finding for finding in findings if settings.blocks(finding.severity)]
    by_sentence = settings.rewrite.small_model
    # Optional passages never cause a request of their own, and a small model does harm where it has no exact task.
    has_optional = optional_passages and blocking and not by_sentence
    fixes = safe_fixes(first.document.strings, report.document.strings) if has_optional else []
    failing_lines = {finding.line for finding in findings_before if settings.blocks(finding.severity)}
    fixes = [fix for fix in fixes if fix.line in failing_lines]
    defaults = Settings()
    state = State(
        path=path,
        kind=kind,
        # A stored state must not hold the command or the URL of a writer, or the folder of a model.
        settings=replace(
            settings, writer=defaults.writer, review=defaults.review, judge=defaults.judge, gates=defaults.gates
        ),
        original=text,
        base=report.document.source,
        words=first.document.word_count,
        ignored=tuple(finding for finding in report.findings if finding not in chosen),
        findings_before=tuple(findings_before),
        findings=tuple(findings),
        passages=tuple(cut_passages(report, blocking, fixes, settings, all_passages=all_passages)),
    )
    return _with_builtin_repairs(state) if settings.rewrite.applies_unsafe_fixes else state


def decide(state: State, checks: Checks, opinions: Opinions | None = None) -> tuple[State, dict[str, list[str]]]:
    """Give each passage its best version. The second value has the reasons for each refusal.

    `opinions` is None if no judge was asked.
    """
    refused = dict(checks.refused)
    for key, candidate in checks.passed.items():
        opinion = opinions.by_id.get(key) if opinions else None
        if breaches := final_breaches(Comparison(grammar=list(candidate.questions)), opinion):
            refused[key] = [*map(str, breaches)][:MOST_REASONS]
    accepted = {key: candidate for key, candidate in checks.passed.items() if key not in refused}
    if accepted.keys() != {key for key, candidate in checks.passed.items() if not candidate.questions}:
        # The judge changed the set of candidates that the trial saw together.
        new = {one.id: accepted[one.id] for one in state.passages if accepted.get(one.id, one).source != one.source}
        refused |= Trial(state).check_together(new).refused

    def decided(passage: Passage) -> Passage:
        if candidate := checks.passed.get(passage.id):
            return _decided(state, passage, candidate, refused.get(passage.id, []), opinions)
        return replace(passage, refusal=tuple(refused.get(passage.id, passage.refusal)))

    passages = tuple(map(decided, state.passages))
    withdrawn = {
        old.id
        for old, new in zip(state.passages, passages, strict=True)
        if old.id in refused and old.source != new.source
    }
    return _examined(replace(state, passages=passages), withdrawn), refused


def _decided(
    state: State, passage: Passage, candidate: Candidate, reasons: list[str], opinions: Opinions | None
) -> Passage:
    trusted = state.trusted(passage)
    is_judged = opinions is not None and passage.id in opinions.by_id
    fault = opinions.fault_of(passage.id) if opinions and candidate.source != trusted.source else ""
    if not reasons:
        return replace(
            passage,
            source=candidate.source,
            to_review=candidate.to_review,
            on_purpose=False,
            refusal=passage.refusal if candidate.source == passage.source and passage.findings else (),
            approved=replace(candidate, questions=()) if is_judged else passage.approved,
            doubted=None,
            no_review=fault,
        )
    passage = replace(passage, refusal=tuple(reasons), doubted=None)
    if not is_judged:
        return replace(passage, doubted=candidate if candidate.questions else None, no_review=fault)
    if passage.source not in (candidate.source, trusted.source):
        return passage  # Its best version is another one, which still has no review.
    return replace(passage, source=trusted.source, to_review=trusted.to_review, no_review="")


def leave(state: State, pleas: Iterable[Plea]) -> tuple[State, dict[str, list[str]]]:
    """The second value says why a plea has no effect, by the id of its passage."""
    passages = {passage.id: passage for passage in state.passages}
    refused: dict[str, list[str]] = {}
    for plea in pleas:
        passage = passages[plea.id]
        if not plea.why.strip():
            refused.setdefault(plea.id, []).append(f"To leave {quoted(plea.words)}, give a reason.")
        elif leaves := leaves_for(plea, passage.findings):
            passages[plea.id] = replace(passage, leaves=tuple(dict.fromkeys([*passage.leaves, *leaves])))
        else:
            refused.setdefault(plea.id, []).append(f"No error of the passage has the words {quoted(plea.words)}.")
    return replace(state, passages=tuple(passages.values())), refused


def recall(state: State, reasons: Mapping[tuple[str, str, str], str]) -> State:
    """Leave the findings that a writer left before. `reasons` is by the identity of a finding."""

    def with_leaves(passage: Passage) -> Passage:
        leaves = (Leave(one.rule, one.words, why) for one in passage.findings if (why := reasons.get(identity(one))))
        return replace(passage, leaves=tuple(dict.fromkeys(leaves)))

    return replace(state, passages=tuple(map(with_leaves, state.passages)))


def salvage(
    state: State, texts: Mapping[str, str], refused: dict[str, list[str]], opinions: Opinions | None
) -> tuple[State, dict[str, list[str]]]:
    """Keep the good sentences of the refused texts. What is left of a text that a judge refused waits for one."""
    failed = {key: text for key, text in texts.items() if key in refused}
    judged = {key: text for key, text in failed.items() if opinions and key in opinions.by_id}
    doubted = unblamed_parts(state, judged, {key: refused[key][0] for key in judged})
    sound = sound_parts(state, {key: text for key, text in failed.items() if key not in judged})
    refused = refused | {key: [*refused[key], _PARTLY_KEPT] for key in sound}

    def salvaged(passage: Passage) -> Passage:
        if part := sound.get(passage.id):
            reasons = tuple(refused[passage.id])
            return replace(passage, source=part.source, to_review=part.to_review, on_purpose=False, refusal=reasons)
        return replace(passage, doubted=doubted.get(passage.id, passage.doubted))

    state = replace(state, passages=tuple(map(salvaged, state.passages)))
    return _examined(state, ()) if sound else state, refused


def stop(state: State) -> State:
    """End the rewrite before its cap."""
    return replace(state, stopped=True)


def settle(state: State, text: str) -> State:
    """End the rewrite with a text that has only some of its changes, because the user chose among them."""
    no_fixes = replace(state.settings.rewrite, normalize=False, unsafe=False, small_model=False)
    settings = replace(state.settings, rewrite=no_fixes)
    chosen = start(text, state.path, settings, kind=state.kind, choose=state.in_scope)
    chosen = recall(chosen, {identity(finding): why for finding, why in state.left})
    return replace(state, base=text, findings=chosen.findings, passages=chosen.passages, stopped=True)


def _with_builtin_repairs(state: State) -> State:
    """They use no attempt, and a refusal of them is no feedback for the writer."""
    passed = Trial(state).check_fixes(builtin_sources(state)).passed
    return decide(state, Checks({key: one for key, one in passed.items() if not one.questions}))[0]


def _examined(state: State, withdrawn: Container[str]) -> State:
    """With the findings and the lines of its text."""
    report, spans = Trial(state).report({})
    findings = state.in_scope(report)
    blocking = state.blocking(findings)

    def placed(passage: Passage) -> Passage:
        span = spans[passage.id]
        line, _ = report.document.lines.position(span.start)
        remaining = tuple(findings_in(blocking, span))
        # A clean passage that lost its rewrite to a judge has no finding to open it again.
        on_purpose = passage.on_purpose or (passage.id in withdrawn and not remaining and not passage.optional)
        return replace(passage, line=line, findings=remaining, on_purpose=on_purpose)

    return replace(state, findings=tuple(findings), passages=tuple(map(placed, state.passages)))
