"""Runs the active rules on a document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from plainly.oracle.decoded_findings import in_its_file
from plainly.oracle.document import Document, Paragraph, read_document
from plainly.oracle.finding import Finding
from plainly.oracle.language import parse_ahead
from plainly.oracle.language.parser import SENTENCES_IN_BATCH
from plainly.oracle.protection import Protection
from plainly.oracle.rule import Hinter, Problem, Raised, Rule
from plainly.oracle.rule_set import RuleSet
from plainly.oracle.sentence import Sentence
from plainly.oracle.silences import Silences
from plainly.oracle.suppression import Suppressions
from plainly.oracle.tolerance import with_tolerance
from plainly.settings import Settings
from plainly.settings.prose import Part

if TYPE_CHECKING:
    from plainly.oracle.vale.program import Alerts

_PARTS = {"heading": "headings", "table": "tables"}


@dataclass(frozen=True)
class Report:
    document: Document
    rules: RuleSet
    findings: list[Finding]  # In source order.
    suppressed: list[Finding]
    protected: list[Finding]  # What the rules saw in other people's words, or in words that a link depends on.
    hinters: dict[Finding, Hinter]  # Of the findings whose rule can give exact words.


def examine(source: str, path: str, settings: Settings, *, kind: str | None = None) -> Report:
    return judge(read_document(source, path, kind, settings.parts_to_read), settings)


def judge(
    document: Document, settings: Settings, *, alerts: "Alerts | None" = None, unsafe_fixes: bool = False
) -> Report:
    """Read the document with `Settings.parts_to_read`. With `alerts`, the caller ran Vale and applies no fix.

    A finding carries an unsafe fix only if `unsafe_fixes` asks for that.
    """
    if document.inner:
        return _judge_decoded(document, settings, alerts, unsafe_fixes)
    rules = RuleSet.of(settings)
    active = rules.active()
    severities = {rule.id: severity for rule, severity in active}
    problems = _run([rule for rule, _ in active], document, settings)
    raised = [Raised(rule, severities[rule.id], problem) for rule, problem in problems]
    listed = _one_for_each_stretch([one for one in raised if one.rule.word_list])
    kept = [one for one in raised if not one.rule.word_list]
    kept += [one for one in listed if not _in_glossary(one.problem, document, settings.words.glossary)]
    kept = with_tolerance(kept, document, settings)
    if settings.vale.target:
        from plainly.oracle.vale.joining import with_alerts

        kept = with_alerts(kept, document, settings, alerts, lambda text, own: examine(text, "a.md", own).findings)

    suppressions = Suppressions(document, rules.ids)
    report = Report(document, rules, [], [], [], {})
    protection = Protection(document, settings.check)
    for one in sorted(kept, key=_position):
        finding = protection.limited(_finding(one, document, unsafe_fixes))
        if suppressions.covers(finding.rule, finding.span.start, finding.line):
            report.suppressed.append(finding)
        elif protection.hides(finding):
            report.protected.append(finding)
        else:
            report.findings.append(finding)
            if one.problem.hint:
                report.hinters[finding] = one.problem.hint
    return report


def _judge_decoded(document: Document, settings: Settings, alerts: "Alerts | None", unsafe_fixes: bool) -> Report:
    if settings.vale.target:
        from plainly.oracle.vale.joining import decoded_alerts

        alerts = decoded_alerts(document, settings.vale.target, alerts)
    report = judge(document.decoded, settings, alerts=alerts, unsafe_fixes=unsafe_fixes)
    findings, suppressed, protected = (
        [in_its_file(one, document) for one in some] for some in (report.findings, report.suppressed, report.protected)
    )
    moved = dict(zip(report.findings, findings, strict=True))
    hinters = {moved[finding]: hinter for finding, hinter in report.hinters.items()}
    return Report(document, report.rules, findings, suppressed, protected, hinters)


def _run(rules: list[Rule], document: Document, settings: Settings) -> Iterator[tuple[Rule, Problem]]:
    silences, prose = Silences(document), document.narrowed(settings.check)
    for rule, unit in _work(rules, document, prose, silences):
        for problem in rule.check(unit, settings):
            silences.note_problem(rule, unit.block)
            yield rule, problem
    silences.remember()
    for rule in rules:
        if rule.unit is Document and rule.parts is None:
            yield from ((rule, problem) for problem in rule.check(prose, settings))


def _work(
    rules: list[Rule], document: Document, prose: Document, silences: Silences
) -> Iterator[tuple[Rule, Sentence | Paragraph]]:
    """Each rule with each sentence or paragraph that it must read. `prose` is what the bundled rules read."""
    for rule in rules:
        if rule.parts:
            yield from ((rule, one) for one in silences.for_rule(rule, _sentences_in(rule.parts, document)))
    rules = [rule for rule in rules if rule.parts is None]
    for start in range(0, len(prose.sentences), SENTENCES_IN_BATCH):
        batch = prose.sentences[start : start + SENTENCES_IN_BATCH]
        work = [
            (rule, sentence)
            for rule in rules
            if rule.unit is Sentence
            for sentence in silences.for_rule(rule, batch)
            if rule.trigger is None or rule.trigger(sentence.text)
        ]
        parse_ahead(sentence.text for rule, sentence in work if rule.parses)
        yield from work
    for rule in rules:
        if rule.unit is Paragraph:
            yield from ((rule, paragraph) for paragraph in silences.for_rule(rule, prose.paragraphs))


def _sentences_in(parts: tuple[Part, ...], document: Document) -> list[Sentence]:
    return [one for one in document.sentences if _PARTS.get(one.block.role, "prose") in parts]


def _position(raised: Raised) -> tuple[int, str]:
    return raised.problem.span.start, raised.rule.id


def _one_for_each_stretch(raised: list[Raised]) -> list[Raised]:
    """Where word lists overlap, an error wins over a warning, and then the longer phrase wins."""

    def rank(one: Raised) -> tuple[bool, bool, int]:
        return one.severity == "error", not one.problem.is_minor, one.problem.span.end - one.problem.span.start

    kept: list[Raised] = []
    for one in sorted(raised, key=_position):
        if kept and kept[-1].problem.span.overlaps(one.problem.span):
            kept[-1] = max(kept[-1], one, key=rank)
        else:
            kept.append(one)
    return kept


def _in_glossary(problem: Problem, document: Document, glossary: tuple[str, ...]) -> bool:
    sentence = document.sentence_at(problem.span.start) if glossary else None
    if sentence is None:
        return False
    terms = _glossary_pattern(glossary).finditer(sentence.text)
    return any(term[0] and sentence.span(*term.span()).contains(problem.span) for term in terms)


@lru_cache(maxsize=8)
def _glossary_pattern(glossary: tuple[str, ...]) -> re.Pattern[str]:
    terms = "|".join(map(re.escape, sorted(glossary, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{terms})(?:e?s|e?d|ing)?(?!\w)", re.IGNORECASE)


def _finding(raised: Raised, document: Document, unsafe_fixes: bool) -> Finding:
    rule, severity, problem = raised
    span = problem.span
    line, column = document.lines.position(span.start)
    end_line, end_column = document.lines.position(span.end)
    words = context = " ".join(span.of(document.source).split())
    if sentence := document.sentence_at(span.start):
        # The words can be inside a quotation, or after the end of the sentence.
        words = sentence.shown(sentence.prose.index_at(span.start), sentence.prose.index_at(span.end)) or words
        context = sentence.shown()
        if (last := document.sentence_at(span.end - 1)) and last is not sentence and span.start < span.end:
            words = " ".join(sentence.block.words_in(span.of(document.source)))
    return Finding(
        rule=rule.id,
        severity=severity,
        message=problem.message,
        path=document.path,
        line=line,
        column=column,
        end_line=end_line,
        end_column=end_column,
        span=span,
        words=words,
        context=context,
        whole_text=rule.whole_text,
        fix=problem.fix(unsafe=unsafe_fixes),
        is_teams=rule.is_teams,
        wanted=problem.wanted,
        asks_removal=problem.asks_removal,
        conflict=problem.conflict,
    )
