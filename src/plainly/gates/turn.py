"""The two ends of a turn: the prompt of the user, and the stop of the agent."""

from dataclasses import replace

from plainly.gates import card, reply
from plainly.gates.events import Prompt, Stop
from plainly.gates.old_text import note_dictation
from plainly.gates.reach import read_reach
from plainly.gates.situation import Situation, say
from plainly.gates.turn_end import Unseen, find_unseen
from plainly.gates.turn_start import TurnStart, close_turn, open_turn, read_turn, settings_digest
from plainly.gates.verdict import Verdict
from plainly.terminal import printable

_MOST_FILE_RETRIES = 2


def at_prompt(event: Prompt, situation: Situation) -> Verdict:
    session = situation.session
    # The last turn can lack its stop: the user ended it, or sent this prompt during it.
    reach = read_reach(situation.caller)
    unseen = find_unseen(read_turn(situation.caller), reach, situation) if reach else Unseen()
    context = _joined(card.at_prompt(situation), session.file_feedback, unseen.feedback)
    session.feedback, session.wants_retry, session.was_held = "", False, False
    session.file_feedback, session.denials, session.denied_words = "", {}, {}
    note_dictation(event.text, session)
    open_turn(situation.caller, situation.config)
    return Verdict(context=context, notice=unseen.notice)


def at_stop(event: Stop, situation: Situation) -> Verdict:
    session, start = situation.session, read_turn(situation.caller)
    unseen = find_unseen(start, read_reach(situation.caller), situation)
    if unseen.urgent and session.file_retries < _MOST_FILE_RETRIES:
        # The model replies again, and the reply gate judges that reply.
        session.file_retries, session.wants_retry, session.was_held = session.file_retries + 1, False, False
        notice = _joined(unseen.notice, printable(say("turn_goes_on", names=unseen.urgent)), separator="\n")
        return Verdict(retry=say("unseen_retry", feedback=unseen.feedback), notice=notice)
    verdict = reply.at_stop(event, situation)
    session.file_feedback = _joined(session.file_feedback, unseen.feedback)
    last_notice = "" if verdict.retry else _close(start, situation)
    return replace(verdict, notice=_joined(verdict.notice, unseen.notice, last_notice, separator="\n"))


def end_in_mode_off(situation: Situation) -> Verdict:
    """The agent itself can set that mode, so the user must still learn of changed settings."""
    return Verdict(notice=_close(read_turn(situation.caller), situation))


def _close(start: TurnStart | None, situation: Situation) -> str:
    """The result is a line for the user, if the turn changed the settings."""
    close_turn(situation.caller)
    situation.session.file_retries = 0  # Not at a prompt, because some hosts send our retry back as one.
    is_changed = start and start.settings != settings_digest(situation.config)
    return say("settings_changed", mode=situation.mode) if is_changed else ""


def _joined(*parts: str, separator: str = "\n\n") -> str:
    return separator.join(filter(None, parts))
