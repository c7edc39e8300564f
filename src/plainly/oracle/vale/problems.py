"""Says an alert in the terms of our own rules."""

import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.document import Document
from plainly.oracle.rule import Edits, Problem, Raised, Rule
from plainly.oracle.rules._wording import as_opener, exact_replacement
from plainly.oracle.source import Span
from plainly.oracle.vale.places import places_of
from plainly.oracle.vale.program import Alert, Alerts
from plainly.settings import Level, Settings

_QUOTED = re.compile(r"(?<!\w)['\"‘“](.+?)['\"’”](?!\w)")


def raised_by_vale(alerts: Alerts, document: Document, settings: Settings) -> Iterator[Raised]:
    # Vale can give one alert twice, if two scopes of its rule hold the words.
    distinct = list(dict.fromkeys(alerts))
    for alert, (span, is_exact) in zip(distinct, places_of(distinct, document), strict=True):
        own_level: Level = "error" if alert.severity == "error" else "warning"
        if (level := settings.rules.get(alert.check, own_level)) == "off":
            continue
        fix = partial(_fix, alert, document, span) if is_exact else None
        problem = Problem(span, " ".join(alert.message.split()), unsafe=fix, wanted=_suggestions(alert))
        yield Raised(_rule(alert), level, problem._replace(asks_removal=alert.action.name == "remove"))


def _rule(alert: Alert) -> Rule:
    """A score or a count of the whole page has no words."""
    return Rule(
        id=alert.check,
        unit=Document,
        check=lambda *_: (),
        levels={},
        summary=alert.message,
        reason="",
        bad="",
        good="",
        whole_text=not alert.match,
        is_teams=True,
    )


def _suggestions(alert: Alert) -> tuple[str, ...]:
    """A substitution with no action names its replacement only in the message."""
    if alert.action.name == "replace" and alert.action.params:
        return tuple(words for words in alert.action.params if words.strip())
    match = " ".join(alert.match.split())
    return tuple(
        words
        for words in _QUOTED.findall(alert.message)
        if words.strip() and words not in match and match in alert.message
    )


def _fix(alert: Alert, document: Document, span: Span) -> Edits:
    sentence, action = document.sentence_at(span.start), alert.action
    new = "" if action.name == "remove" else action.params[0] if action.name == "replace" and action.params else None
    if new is None or sentence is None or not sentence.span().contains(span):
        return ()
    start, end = map(sentence.prose.index_at, span)
    if start == end or sentence.span(start, end) != span:
        return ()
    return exact_replacement(sentence, start, end, as_opener(sentence, start, end, new))
