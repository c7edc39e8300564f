"""Adds the alerts of Vale to what our rules raised."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from plainly.oracle.document import Document
from plainly.oracle.finding import Finding
from plainly.oracle.rule import Raised
from plainly.oracle.vale.conflicts import ours_in_conflict, theirs_in_conflict
from plainly.oracle.vale.places import claimed_place
from plainly.oracle.vale.problems import raised_by_vale
from plainly.oracle.vale.program import Alert, Alerts, alerts_in
from plainly.settings import Settings
from plainly.settings.vale import ValeSettings, ValeTarget


def decoded_alerts(document: Document, target: ValeTarget, alerts: Alerts | None) -> Alerts:
    """Vale reads the file as it is, and our rules read its decoded text."""

    def moved(alert: Alert) -> Alert:
        place = document.strings.place_of(claimed_place(alert, document))
        line, column = document.decoded.lines.position(place.start)
        return replace(alert, line=line, span=(column, column + place.end - place.start - 1))

    return tuple(map(moved, alerts_in(document.source, target) if alerts is None else alerts))


def with_alerts(
    ours: list[Raised],
    document: Document,
    settings: Settings,
    alerts: Alerts | None,
    lint: Callable[[str, Settings], list[Finding]],
) -> list[Raised]:
    target, without_vale = settings.vale.target, replace(settings, vale=ValeSettings())
    assert target
    if alerts is None:
        alerts, ours = alerts_in(document.source, target), ours_in_conflict(ours, document, settings, target)
    lint_sentence = cache(lambda text: lint(text, without_vale))
    theirs = raised_by_vale(alerts, document, settings)
    return ours + [theirs_in_conflict(one, document, settings, lint_sentence) for one in theirs]
