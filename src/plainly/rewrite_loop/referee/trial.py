"""Checks the candidates of one attempt: their form, the structure around them, their meaning and their findings."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

import msgspec

from plainly.errors import PlainlyError
from plainly.meaning.comparison import compare
from plainly.meaning.version import Version
from plainly.normalizer import normalize
from plainly.normalizer.layout import LIST_MARKER, fit_in, is_one_paragraph, take_out, tidy
from plainly.oracle.authorship.references import anchor_of
from plainly.oracle.changes import added_findings
from plainly.oracle.document import Document
from plainly.oracle.engine import Report, judge
from plainly.oracle.finding import Finding
from plainly.oracle.source import Span
from plainly.oracle.structure import largest_sound_subset, new_structure_at, same_surroundings
from plainly.rewrite_loop.referee.hidden_words import hiding_reasons
from plainly.rewrite_loop.referee.passages import words_to_keep
from plainly.rewrite_loop.referee.state import Candidate, Passage, State, findings_in

_NOT_TEXT = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffc\ufffd]"
)
_LIST_THAT_GOES_ON = re.compile(r"(?:\A|\n\n)(?!1[.)])\d+[.)] ")
_MOST_GROWTH = 3
MOST_REASONS = 6
_BROKE_STRUCTURE = (
    "The rewrite changes the structure around the passage. "
    "Write only prose: no heading, table, block quote, code block, comment marker or directive. "
    "Keep each escape and attribute, and escape a new mark as the passage does. If you added a list, do without it."
)
_HARMS_THE_REST = "The rewrite causes a new finding in another passage. Keep its terms."


class Checks(msgspec.Struct, frozen=True):
    """The result of a trial, by the id of the passage."""

    passed: dict[str, Candidate] = {}
    refused: dict[str, list[str]] = {}


class Trial:
    """One attempt. Each step reads the document once with all candidates in it, so the cost stays linear."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._passages = {passage.id: passage for passage in state.passages}
        self._read = lru_cache(maxsize=2)(state.read)
        self._result = Checks()

    @cached_property
    def _base(self) -> Document:
        return self._state.read(self._state.base)

    @cached_property
    def _best(self) -> tuple[Report, dict[str, Span]]:
        return self.report({})

    def check(self, candidates: Mapping[str, str]) -> Checks:
        sources = {}
        for passage_id, candidate in candidates.items():
            passage = self._passages[passage_id]
            text = _without_own_marker(tidy(candidate, passage.frame), passage)
            text = _without_own_label(text, passage, self._state.base)
            if passage.on_purpose and text == passage.text:
                self._result.passed[passage_id] = Candidate(passage.source)
            elif reason := _fault_of_form(text, passage):
                self._result.refused[passage_id] = [reason]
            else:
                sources[passage_id] = fit_in(text, passage.frame, passage.source)

        sources = self._keep(sources, self._keeps_structure, _BROKE_STRUCTURE)
        rewrite = self._state.settings.rewrite
        if sources and (rewrite.normalize or rewrite.applies_unsafe_fixes):
            sources = self._keep(self._with_fixes(sources), self._keeps_structure, _BROKE_STRUCTURE)
        return self._pass(sources)

    def check_fixes(self, sources: dict[str, str]) -> Checks:
        """The sources of `builtin_sources` are already in their places, and new wraps would only widen the diff."""
        return self._pass(self._keep(sources, self._keeps_structure, _BROKE_STRUCTURE))

    def check_together(self, candidates: Mapping[str, Candidate]) -> Checks:
        """For candidates that passed in other company. What one of them does to the page can depend on the rest."""
        sources = {passage_id: candidate.source for passage_id, candidate in candidates.items()}
        sources = self._keep(sources, self._keeps_structure, _BROKE_STRUCTURE)
        for passage_id in self._keep(sources, self._spares_the_rest, _HARMS_THE_REST):
            self._result.passed[passage_id] = candidates[passage_id]
        return self._result

    def _pass(self, sources: dict[str, str]) -> Checks:
        candidates = self._faithful_and_better(sources)
        sure = {key: one.source for key, one in candidates.items() if not one.questions}
        sure = self._keep(sure, self._spares_the_rest, _HARMS_THE_REST)
        # They come second, so that a candidate that can still fail never takes the place of a sure one.
        doubted = {key: one.source for key, one in candidates.items() if one.questions}
        doubted = self._keep(doubted, lambda some: self._spares_the_rest(sure | some), _HARMS_THE_REST)
        self._result.passed.update({key: one for key, one in candidates.items() if key in sure or key in doubted})
        return self._result

    def report(self, sources: Mapping[str, str]) -> tuple[Report, dict[str, Span]]:
        text, spans = self._state.spliced(sources)
        return judge(self._read(text), self._state.settings), spans

    def _keep(self, sources: dict[str, str], is_sound: Callable[[dict[str, str]], bool], reason: str) -> dict[str, str]:
        items = list(sources.items())
        kept = dict(largest_sound_subset(items, lambda some: is_sound(dict(some)), lambda: self._suspicions(sources)))
        self._result.refused.update({passage_id: [reason] for passage_id in sources if passage_id not in kept})
        return kept

    def _suspicions(self, sources: Mapping[str, str]) -> list[int]:
        try:
            document = self._read(self._state.spliced(sources)[0])
        except PlainlyError:
            return [0] * len(sources)
        ranks = new_structure_at(self._base, document, self._state.edits(sources))
        return [ranks[self._passages[passage_id].span] for passage_id in sources]

    def _keeps_structure(self, sources: Mapping[str, str]) -> bool:
        try:
            document = self._read(self._state.spliced(sources)[0])
        except PlainlyError:  # The candidate is past a limit on input.
            return False
        return same_surroundings(self._base, document, self._state.edits(sources))

    def _spares_the_rest(self, sources: Mapping[str, str]) -> bool:
        def elsewhere(report: Report, spans: dict[str, Span]) -> int:
            # Each wording of such words breaks one of two rules.
            blocking = [one for one in self._state.blocking(self._state.in_scope(report)) if not one.conflict]
            in_passages = sum(len(findings_in(blocking, spans[passage_id])) for passage_id in sources)
            return len(blocking) - in_passages

        return elsewhere(*self.report(sources)) <= elsewhere(*self._best)

    def _with_fixes(self, sources: dict[str, str]) -> dict[str, str]:
        fixed = _fix_passages(self._state, sources, unsafe=self._state.settings.rewrite.applies_unsafe_fixes)
        for passage_id, source in fixed.items():
            passage = self._passages[passage_id]
            fixed[passage_id] = fit_in(take_out(source, passage.frame), passage.frame, passage.source)
        return sources | fixed

    def _faithful_and_better(self, sources: dict[str, str]) -> dict[str, Candidate]:
        (best, best_spans), (report, spans) = self._best, self.report(sources)
        findings, best_findings = self._state.in_scope(report), self._state.in_scope(best)
        base_findings = judge(self._base, self._state.settings).findings
        kept = {}
        for passage_id, source in sources.items():
            passage, span = self._passages[passage_id], spans[passage_id]
            original = Version.decoded(self._base, passage.span, findings_in(base_findings, passage.span))
            rewritten = Version.decoded(report.document, span)
            comparison = compare(original, rewritten, self._state.settings)
            old_findings = findings_in(best_findings, best_spans[passage_id])
            reasons = [
                *hiding_reasons(original, rewritten),
                *(f'The rewrite changed "{words}", which must stay.' for words in _lost_words(passage, report, span)),
                *self._shortfalls(passage, old_findings, findings_in(findings, span)),
            ]
            if reasons or comparison.exact:
                self._result.refused[passage_id] = [*map(str, comparison.breaches), *reasons][:MOST_REASONS]
            else:
                kept[passage_id] = Candidate(source, tuple(comparison.grammar), tuple(comparison.to_review))
        return kept

    def _shortfalls(self, passage: Passage, old: Sequence[Finding], new: Sequence[Finding]) -> Iterator[str]:
        blocking = self._state.blocking(new)
        still_open = len(passage.not_left(blocking))
        is_progress = still_open < max(len(passage.open_findings), 1) and len(blocking) <= len(passage.findings)
        was_clean = passage.on_purpose or passage.optional
        if was_clean and (blocking or len(new) > len(old)):
            yield "The passage was clean, and the rewrite adds a finding."
        elif not was_clean and not is_progress:
            yield f"The rewrite does not have fewer findings: {len(passage.findings)} before, {len(blocking)} after."
        else:
            return
        for finding in added_findings(old, blocking or new):
            yield f'It adds "{_shortened(finding.words)}" ({finding.rule}): {finding.message}'


def builtin_sources(state: State) -> dict[str, str]:
    """The new source of each open passage that has an unsafe fix."""
    return _fix_passages(state, {passage.id: passage.source for passage in state.open_passages}, unsafe=True)


def _fix_passages(state: State, sources: Mapping[str, str], *, unsafe: bool) -> dict[str, str]:
    """Put these sources in their places and apply fixes inside them. Give those that changed."""

    def choose(report: Report) -> list[Finding]:
        # A fix that can change the meaning is worth its risk only for a finding that blocks.
        findings = state.in_scope(report)
        return state.blocking(findings) if unsafe else findings

    text, spans = state.spliced(sources)
    places = {passage_id: span for passage_id, span in spans.items() if passage_id in sources}
    fixed = normalize(
        text, state.path, state.settings, kind=state.kind, unsafe=unsafe, choose=choose, only_in=list(places.values())
    )
    results = {passage_id: span.of(fixed.text) for passage_id, span in zip(places, fixed.spans, strict=True)}
    return {passage_id: source for passage_id, source in results.items() if source != sources[passage_id]}


def _without_own_marker(text: str, passage: Passage) -> str:
    """A writer often gives a list item back with its bullet, and a heading with its marks."""
    if passage.frame.room == "line" and not passage.original.startswith(("#", "=")):
        text = re.sub(r"\A[#=]{1,6} +", "", text)
    marker = LIST_MARKER.match(text)
    return text[marker.end() :] if marker and passage.frame.tight and is_one_paragraph(text[marker.end() :]) else text


def _without_own_label(text: str, passage: Passage, page: str) -> str:
    """In AsciiDoc, a label such as "NOTE:" or the dot of a title stands on the line of the passage."""
    start = passage.span.start
    lead = page[start - passage.frame.column : start].split() if passage.frame.syntax else []
    return text.removeprefix(lead[-1]).lstrip() if lead and not passage.original.startswith(lead[-1]) else text


def _fault_of_form(text: str, passage: Passage) -> str | None:
    if not text.strip():
        return "The rewrite is empty."
    if text == passage.text:
        return "The rewrite is the same as the passage. Repair each finding, or leave it with a reason."
    if set(_NOT_TEXT.findall(text)) - set(passage.original):
        return "The rewrite has control codes or other characters that are not text."
    if len(text) > _MOST_GROWTH * len(passage.original) + 200:
        return "The rewrite is far longer than the passage. Add nothing."
    if passage.frame.room != "blocks" and not is_one_paragraph(text):
        return "The passage must stay one paragraph, with no list."
    if passage.frame.spelling and (mark := passage.frame.spelling.mark_that_breaks(text, passage.text)):
        return f'The passage is a YAML value with no quotes, and the mark "{mark}" breaks it. Do without that.'
    if passage.frame.syntax and _LIST_THAT_GOES_ON.search(text):
        return "Each numbered list starts at 1 here. Put no paragraph between its items."
    if passage.keeps_anchor and anchor_of(text) != anchor_of(passage.original):
        return "Links depend on the words of this heading. Change only their case and the punctuation."
    if passage.frame.tight and LIST_MARKER.match(text):
        return "The passage is a list item, so it must start with a sentence and not with a new list."
    return None


def _lost_words(passage: Passage, report: Report, span: Span) -> list[str]:
    kept = set(map(str.casefold, words_to_keep(report, span)))
    return [words for words in passage.keep if words.casefold() not in kept]


def _shortened(words: str) -> str:
    pieces = words.split()
    return words if len(pieces) <= 8 else " ".join(pieces[:6]) + " ..."
