"""The rules in the prompt: a short card, a reminder, and the full rules after the first block."""

from plainly.gates.events import Start
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Verdict
from plainly.settings import Settings

_MOST_CHARACTERS = 9_000  # Hosts cut a longer context, or move it to a file.


def at_start(event: Start, situation: Situation) -> Verdict:
    notes = situation.config.notes if event.fresh else []
    return Verdict(context=_card(situation), notice="\n".join(f"plainly: {note}" for note in notes))


def for_subagent(situation: Situation) -> Verdict:
    """No gate reads its replies, so its card has only the rules for files and commits."""
    settings, wants_card = situation.config.settings, situation.gates.rules_in_prompt != "never"
    return Verdict(context=say("card", for_files=settings, for_replies=None) if wants_card else "")


def withdraw(situation: Situation) -> str:
    """In mode `off`, the card is still in the conversation, and the model goes on to obey it."""
    session = situation.session
    was_told, session.had_card, session.has_card = session.had_card or session.has_card, False, False
    return say("rules_off") if was_told else ""


def at_prompt(situation: Situation) -> str:
    session = situation.session
    parts = []
    if not session.has_card:
        parts.append(_card(situation))
    elif situation.gates.rules_in_prompt == "always":
        parts.append(say("reminder", settings=situation.reply_settings))
    if session.feedback:
        parts.append(say("reply_reminder", feedback=session.feedback))
    context = "\n\n".join(filter(None, parts))
    return with_rules(context, situation.reply_settings, situation) if session.feedback else context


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
    situation.session.has_card = situation.session.had_card = True
    return say("card", for_files=situation.config.settings, for_replies=situation.reply_settings)
