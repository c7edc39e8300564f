"""Runs the active rules on a document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from plainly.oracle.document import Document, Paragraph, read_document
from plainly.oracle.finding import Finding, Fix
from plainly.oracle.language import parse_ahead
from plainly.oracle.language.parser import SENTENCES_IN_BATCH
from plainly.oracle.protection import Protection
from plainly.oracle.rule import Hinter, Problem, Rule
from plainly.oracle.rule_set import RuleSet
from plainly.oracle.sentence import Sentence
from plainly.oracle.suppression import Suppressions
from plainly.settings import Settings, Severity

_Raised = tuple[Rule, Problem]
_PARTS = {"heading": "headings", "table": "tables"}


@dataclass(frozen=True)
class Report:
    document: Document
    rules: RuleSet
    findings: list[Finding]  # In source order.
    suppressed: list[Finding]
    protected: list[Finding]  # What the rules saw in other people's words, or in words that a link depends on.
    hinters: dict[Finding, Hinter]  # Of the findings whose rule can give exact words.


def examine(
    source: str, path: str, settings: Settings, *, kind: str | None = None, unsafe_fixes: bool = False
) -> Report:
    """Lint one text. A finding carries an unsafe fix only if `unsafe_fixes` asks for that."""
    return judge(read_document(source, path, kind, settings.parts_to_read), settings, unsafe_fixes=unsafe_fixes)


def judge(document: Document, settings: Settings, *, unsafe_fixes: bool = False) -> Report:
    """Read the document with `Settings.parts_to_read`."""
    rules = RuleSet.of(settings)
    severities = {rule.id: severity for rule, severity in rules.active()}
    raised = list(_run([rule for rule in rules if rule.id in severities], document, settings))
    listed = _one_for_each_stretch([pair for pair in raised if pair[0].word_list], severities)
    kept = [pair for pair in raised if not pair[0].word_list]
    kept += [pair for pair in listed if not _in_glossary(pair[1], document, settings.words.glossary)]

    suppressions = Suppressions(document.source, document.lines, document.directives, rules.ids)
    report = Report(document, rules, [], [], [], {})
    protection = Protection(document, settings.check)
    for rule, problem in sorted(kept, key=lambda pair: (pair[1].span.start, pair[0].id)):
        finding = protection.limited(_finding(rule, severities[rule.id], problem, document, unsafe_fixes))
        if suppressions.covers(rule.id, finding.span.start, finding.line):
            report.suppressed.append(finding)
        elif protection.hides(finding):
            report.protected.append(finding)
        else:
            report.findings.append(finding)
            if problem.hint:
                report.hinters[finding] = problem.hint
    return report


def _run(rules: list[Rule], document: Document, settings: Settings) -> Iterator[_Raised]:
    for rule in (rule for rule in rules if rule.parts):
        for sentence in (
            one for one in document.sentences if _PARTS.get(one.block.role, "prose") in (rule.parts or ())
        ):
            yield from ((rule, problem) for problem in rule.check(sentence, settings))
    rules, document = [rule for rule in rules if rule.parts is None], document.narrowed(settings.check)
    for start in range(0, len(document.sentences), SENTENCES_IN_BATCH):
        batch = document.sentences[start : start + SENTENCES_IN_BATCH]
        work = [
            (rule, sentence)
            for rule in rules
            if rule.unit is Sentence
            for sentence in batch
            if rule.trigger is None or rule.trigger(sentence.text)
        ]
        parse_ahead(sentence.text for rule, sentence in work if rule.parses)
        yield from ((rule, problem) for rule, sentence in work for problem in rule.check(sentence, settings))
    larger_units: dict[type, Sequence[Paragraph | Document]] = {Paragraph: document.paragraphs, Document: [document]}
    for rule in rules:
        for unit in larger_units.get(rule.unit, ()):
            yield from ((rule, problem) for problem in rule.check(unit, settings))


def _one_for_each_stretch(raised: list[_Raised], severities: dict[str, Severity]) -> list[_Raised]:
    """Where word lists overlap, an error wins over a warning, and then the longer phrase wins."""

    def rank(pair: _Raised) -> tuple[bool, int]:
        return severities[pair[0].id] == "error", pair[1].span.end - pair[1].span.start

    kept: list[_Raised] = []
    for pair in sorted(raised, key=lambda pair: (pair[1].span.start, pair[0].id)):
        if kept and kept[-1][1].span.overlaps(pair[1].span):
            kept[-1] = max(kept[-1], pair, key=rank)
        else:
            kept.append(pair)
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


def _finding(rule: Rule, severity: Severity, problem: Problem, document: Document, unsafe_fixes: bool) -> Finding:
    span = problem.span
    line, column = document.lines.position(span.start)
    end_line, end_column = document.lines.position(span.end)
    if sentence := document.sentence_at(span.start):
        words = sentence.shown(sentence.prose.index_at(span.start), sentence.prose.index_at(span.end))
        context = sentence.shown()
    else:
        words = context = " ".join(span.of(document.source).split())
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
        fix=_fix(problem, unsafe_fixes),
        is_teams=rule.is_teams,
        wanted=problem.wanted,
    )


def _fix(problem: Problem, unsafe_fixes: bool) -> Fix | None:
    offered = problem.safe or (problem.unsafe() if unsafe_fixes and problem.unsafe else ())
    edits = tuple(edit for edit in offered if edit is not None)
    return Fix(edits, safe=bool(problem.safe)) if edits and len(edits) == len(offered) else None
