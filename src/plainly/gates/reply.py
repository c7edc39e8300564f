"""The reply gate for a reply that the user already saw: feedback with the next prompt, or a stop that is refused."""

from plainly.gates import card
from plainly.gates.case import Case, say
from plainly.gates.change import Change, Review, review_change
from plainly.gates.events import Stop
from plainly.gates.observations import Outcome, observe
from plainly.gates.verdict import Score, Verdict

REPLY_NAME = "reply.md"


def review_reply(text: str, case: Case) -> Review:
    """Judge a reply, and keep its score."""
    review = review_change(Change(REPLY_NAME, case.reply_settings, text), repair=False)
    case.session.score = Score(review.words, len(review.errors), len(review.warnings))
    return review


def fails(review: Review, case: Case, *, to_hold: bool = False) -> bool:
    """A finding on the whole text has no passage to repair, so it never holds a reply."""
    errors = sum(not (to_hold and finding.whole_text) for finding in review.errors)
    limits = case.gates.reply
    return (
        review.words >= limits.min_words
        and errors >= limits.min_errors
        and errors * 100 > limits.max_error_rate * review.words
    )


def judge(text: str, case: Case) -> Verdict:
    session = case.session
    if session.was_held or not text.strip() or not case.gates.reply.enabled:
        return Verdict()
    review = review_reply(text, case)
    failed = fails(review, case)
    wants_retry = case.mode == "strict" and fails(review, case, to_hold=True)
    session.wants_retry = wants_retry and session.stops_refused < case.gates.reply.max_rewrites
    session.feedback = say("reply_feedback", review=review) if failed else ""
    outcome: Outcome = "blocked" if session.wants_retry else "capped" if wants_retry else "warned"
    observe(case, "reply", outcome if failed else "passed", review.words, review.findings)
    capped = failed and outcome == "capped"
    return Verdict(notice=say("reply_cap", count=session.stops_refused, errors=len(review.errors)) if capped else "")


def at_stop(event: Stop, case: Case) -> Verdict:
    session = case.session
    verdict = Verdict() if event.text is None else judge(event.text, case)
    wants_retry, session.wants_retry, session.was_held = session.wants_retry, False, False
    if not wants_retry:
        # Only a stop that passes resets the count, because some hosts send our retry back as a prompt.
        session.stops_refused = 0
        return verdict
    session.stops_refused += 1
    retry, session.feedback = say("reply_retry", feedback=session.feedback), ""
    return Verdict(retry=card.with_rules(retry, case.reply_settings, case))
