"""What a judge gets to see of a rewrite."""

from collections.abc import Mapping

from plainly.meaning.judges.protocol import Pair, demands_of
from plainly.normalizer.layout import take_out
from plainly.oracle.document import Document
from plainly.oracle.engine import judge
from plainly.oracle.source import Span
from plainly.rewrite_loop.referee.state import Candidate, State, findings_in

_CHARACTERS_AROUND = 500


def awaiting_review(state: State) -> dict[str, Candidate]:
    """The versions of earlier attempts that no judge saw, with one for each passage at most."""
    return {
        passage.id: passage.doubted or Candidate(passage.source, to_review=passage.to_review)
        for passage in state.passages
        if passage.doubted or passage.source != state.trusted(passage).source
    }


def pairs_of(state: State, candidates: Mapping[str, Candidate]) -> list[Pair]:
    changed = [
        one for one in state.passages if one.id in candidates and candidates[one.id].source != state.trusted(one).source
    ]
    if not changed:
        return []
    base = state.read(state.base)
    base_findings = judge(base, state.settings).findings if state.settings.has_own_rules else []
    return [
        Pair(
            passage.id,
            passage.original,
            take_out(candidates[passage.id].source, passage.frame),
            *_context(base, passage.span),
            tuple(map(str, candidates[passage.id].questions)),
            demands_of(findings_in(base_findings, passage.span)),
        )
        for passage in changed
    ]


def _context(document: Document, passage: Span) -> tuple[str, str]:
    (start, end), prose_in = document.strings.place_of(passage), document.decoded.prose_in
    return prose_in(Span(max(start - _CHARACTERS_AROUND, 0), start)), prose_in(Span(end, end + _CHARACTERS_AROUND))
