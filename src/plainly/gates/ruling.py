"""Turns the subjects of one tool call into its verdict, and notes in the session what follows from that."""

from collections.abc import Sequence

from plainly.gates import card
from plainly.gates.assessment import fingerprint, removed_fingerprints
from plainly.gates.denials import count_denial
from plainly.gates.events import Repairable
from plainly.gates.host_session import HostSession, with_latest
from plainly.gates.observations import Outcome, observe
from plainly.gates.repaired_text import note_repair
from plainly.gates.situation import Situation, say
from plainly.gates.subjects import Subject
from plainly.gates.verdict import Verdict
from plainly.terminal import printable

_MOST_DIGESTS = 100
_MOST_FINGERPRINTS = 2000


def rule_on(subjects: Sequence[Subject], situation: Situation, repaired: Repairable | None = None) -> Verdict:
    if not subjects:
        return Verdict(repaired=repaired)
    session, most = situation.session, situation.gates.max_denials
    failing = [subject for subject in subjects if subject.fails]
    to_ask = [one for one in subjects if one.is_resent and situation.mode == "strict" and situation.caller.can_ask]
    stops = count_denial(subjects, [*failing, *to_ask], session, most)
    denied = stops and bool(failing)
    for subject in subjects:
        assessment, outcome = subject.assessment, _outcome(subject, denied)
        observe(situation, subject.target.gate, outcome, assessment.words, assessment.findings, assessment.fixed)
        if outcome in ("blocked", "repaired"):
            session.challenged = with_latest(session.challenged, list(subject.digests), _MOST_DIGESTS)
    if denied:
        denial = say("denial", subjects=failing, can_resend=situation.gates.pass_resent)
        return Verdict(denial=card.with_rules(denial, failing[0].target.settings, situation))
    for subject in subjects:
        remember_file(subject, session)
        if subject.is_resent and not to_ask:  # An amend or an edit of the pull request repeats these words.
            kept = list(map(fingerprint, subject.assessment.findings))
            session.old = with_latest(session.old, kept, _MOST_FINGERPRINTS)
    return Verdict(
        consent=printable(say("consent", subjects=to_ask)) if stops else "",
        repaired=repaired,
        context=say("note", subjects=subjects),
        notice=printable(say("notice", subjects=subjects, is_asked=stops, cap=most)),
    )


def remember_file(subject: Subject, session: HostSession) -> None:
    """A later call can paste what this one cuts, and the end of the turn must not report its errors again."""
    target, change, assessment = subject.target, subject.change, subject.assessment
    if not target.is_file:
        return
    session.old = with_latest(session.old, removed_fingerprints(change), _MOST_FINGERPRINTS)
    fixed = set(map(fingerprint, assessment.fixed))
    passed = [key for key in map(fingerprint, [*change.added_findings, *assessment.findings]) if key not in fixed]
    directives = [one.fingerprint for one in change.added_directives]
    session.judged = with_latest(session.judged, passed + directives, _MOST_FINGERPRINTS)
    if assessment.fixed:
        note_repair(target.key, change.after, assessment.text, session)


def _outcome(subject: Subject, denied: bool) -> Outcome:
    if subject.fails:
        return "blocked" if denied else "capped"
    if subject.is_resent:
        return "resent"
    if subject.assessment.fixed and not denied:
        return "repaired"
    return "warned" if subject.assessment.findings or subject.is_unreadable else "passed"
