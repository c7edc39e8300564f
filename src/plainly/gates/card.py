"""The rules in the prompt: a short card, a reminder, and the full rules after the first block."""

from plainly.gates.case import Case, say
from plainly.gates.events import Start
from plainly.gates.verdict import Verdict
from plainly.settings import Settings

_MOST_CHARACTERS = 9_000  # Hosts cut a longer context, or move it to a file.


def at_start(event: Start, case: Case) -> Verdict:
    notes = case.config.notes if event.fresh else []
    return Verdict(context=_card(case), notice="\n".join(f"plainly: {note}" for note in notes))


def at_prompt(case: Case) -> Verdict:
    session = case.session
    parts = []
    if not session.has_card:
        parts.append(_card(case))
    elif case.gates.rules_in_prompt == "always":
        parts.append(say("reminder", settings=case.reply_settings))
    if session.feedback:
        parts.append(say("reply_reminder", feedback=session.feedback))
    context = "\n\n".join(filter(None, parts))
    if session.feedback:
        context = with_rules(context, case.reply_settings, case)
    session.feedback, session.wants_retry, session.was_held = "", False, False
    session.removed = []
    return Verdict(context=context)


def with_rules(feedback: str, settings: Settings, case: Case) -> str:
    """Add the full rules to the first block of a session that has room for them."""
    if case.session.has_rules or case.gates.rules_in_prompt == "never":
        return feedback
    full = say("full_rules", feedback=feedback, settings=settings)
    case.session.has_rules = len(full) <= _MOST_CHARACTERS
    return full if case.session.has_rules else feedback


def _card(case: Case) -> str:
    if case.gates.rules_in_prompt == "never":
        return ""
    case.session.has_card = True
    return say("card", for_files=case.config.settings, for_replies=case.reply_settings)
