"""The rules in the prompt: a short card, a reminder, and the full rules after the first block."""

from plainly.gates.events import Start
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Verdict
from plainly.settings import Settings

_MOST_CHARACTERS = 9_000  # Hosts cut a longer context, or move it to a file.


def at_start(event: Start, situation: Situation) -> Verdict:
    notes = situation.config.notes if event.fresh else []
    return Verdict(context=_card(situation), notice="\n".join(f"plainly: {note}" for note in notes))


def at_prompt(situation: Situation) -> Verdict:
    session = situation.session
    parts = []
    if not session.has_card:
        parts.append(_card(situation))
    elif situation.gates.rules_in_prompt == "always":
        parts.append(say("reminder", settings=situation.reply_settings))
    if session.feedback:
        parts.append(say("reply_reminder", feedback=session.feedback))
    context = "\n\n".join(filter(None, parts))
    if session.feedback:
        context = with_rules(context, situation.reply_settings, situation)
    session.feedback, session.wants_retry, session.was_held = "", False, False
    session.removed = []
    return Verdict(context=context)


def with_rules(feedback: str, settings: Settings, situation: Situation) -> str:
    """Add the full rules to the first block of a session that has room for them."""
    if situation.session.has_rules or situation.gates.rules_in_prompt == "never":
        return feedback
    full = say("full_rules", feedback=feedback, settings=settings)
    situation.session.has_rules = len(full) <= _MOST_CHARACTERS
    return full if situation.session.has_rules else feedback


def _card(situation: Situation) -> str:
    if situation.gates.rules_in_prompt == "never":
        return ""
    situation.session.has_card = True
    return say("card", for_files=situation.config.settings, for_replies=situation.reply_settings)
