"""Turns the assessments of one tool call into its verdict. No subject is denied without end."""

from collections.abc import Sequence
from dataclasses import dataclass

from plainly.gates import card
from plainly.gates.assessment import Assessment
from plainly.gates.events import FileEdit, Shell, Write
from plainly.gates.observations import Gate, Outcome, observe
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Verdict
from plainly.settings.gates import Action


@dataclass(frozen=True)
class Subject:
    """A file, a commit or a pull request. The name of its assessment counts its denials."""

    assessment: Assessment
    action: Action
    advice: str = ""  # If the text is not known before the run: how to write it so that it is.

    @property
    def fails(self) -> bool:
        return self.action == "deny" and bool(self.advice or self.assessment.errors)


def rule_on(
    gate: Gate, subjects: Sequence[Subject], situation: Situation, repaired: Write | FileEdit | Shell | None = None
) -> Verdict:
    denials = situation.session.denials
    failing = {subject.assessment.name for subject in subjects if subject.fails}
    denied = any(denials.get(name, 0) < situation.gates.max_denials for name in failing)
    for name in dict.fromkeys(subject.assessment.name for subject in subjects):
        if denied and name in failing:
            denials[name] = denials.get(name, 0) + 1
        else:
            denials.pop(name, None)
    for subject in subjects:
        assessment = subject.assessment
        observe(situation, gate, _outcome(subject, denied), assessment.words, assessment.findings, assessment.fixed)

    if denied:
        denial = say("denial", subjects=[subject for subject in subjects if subject.fails])
        return Verdict(denial=card.with_rules(denial, subjects[0].assessment.settings, situation))
    return Verdict(
        repaired=repaired,
        context=say("note", subjects=subjects),
        notice=say("denial_cap", names=sorted(failing), count=situation.gates.max_denials) if failing else "",
    )


def _outcome(subject: Subject, denied: bool) -> Outcome:
    if subject.fails:
        return "blocked" if denied else "capped"
    if subject.assessment.fixed and not denied:
        return "repaired"
    return "warned" if subject.assessment.findings or subject.advice else "passed"
