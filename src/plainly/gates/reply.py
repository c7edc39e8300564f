"""The reply gate for a reply that the user already saw: feedback with the next prompt, or a stop that is refused."""

from plainly.gates import card
from plainly.gates.assessment import Assessment, TextChange, assess_change
from plainly.gates.events import Stop
from plainly.gates.observations import Outcome, observe
from plainly.gates.old_text import dictated_fingerprints
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Score, Verdict
from plainly.oracle.source import Span

REPLY_NAME = "reply.md"


def assess_reply(text: str, situation: Situation, *, repair: bool = False) -> Assessment:
    """Judge a reply, and keep its score."""
    change = TextChange(REPLY_NAME, situation.reply_settings, text, fresh=[Span(0, len(text))])
    assessment = assess_change(change, repair=repair, old=dictated_fingerprints(change, situation.session))
    situation.session.score = Score(assessment.words, len(assessment.errors), len(assessment.warnings))
    return assessment


def fails(assessment: Assessment, situation: Situation, *, to_hold: bool = False) -> bool:
    """A finding on the whole text has no passage to repair, so it never holds a reply."""
    errors = sum(not (to_hold and finding.whole_text) for finding in assessment.errors)
    limits = situation.gates.reply
    return (
        assessment.words >= limits.min_words
        and errors >= limits.min_errors
        and errors * 100 > limits.max_error_rate * assessment.words
    )


def judge(text: str, situation: Situation) -> Verdict:
    session = situation.session
    if session.was_held or not text.strip() or not situation.gates.reply.enabled:
        return Verdict()
    assessment = assess_reply(text, situation)
    failed = fails(assessment, situation)
    wants_retry = situation.mode == "strict" and fails(assessment, situation, to_hold=True)
    session.wants_retry = wants_retry and session.stops_refused < situation.gates.reply.max_rewrites
    session.feedback = say("reply_feedback", assessment=assessment) if failed else ""
    outcome: Outcome = "blocked" if session.wants_retry else "capped" if wants_retry else "warned"
    observe(situation, "reply", outcome if failed else "passed", assessment.words, assessment.findings)
    capped = failed and outcome == "capped"
    return Verdict(
        notice=say("reply_cap", count=session.stops_refused, errors=len(assessment.errors)) if capped else ""
    )


def at_stop(event: Stop, situation: Situation) -> Verdict:
    session = situation.session
    verdict = Verdict() if event.text is None else judge(event.text, situation)
    wants_retry, session.wants_retry, session.was_held = session.wants_retry, False, False
    if not wants_retry:
        # Only a stop that passes resets the count, because some hosts send our retry back as a prompt.
        session.stops_refused = 0
        return verdict
    session.stops_refused += 1
    retry, session.feedback = say("reply_retry", feedback=session.feedback), ""
    return Verdict(retry=card.with_rules(retry, situation.reply_settings, situation))
