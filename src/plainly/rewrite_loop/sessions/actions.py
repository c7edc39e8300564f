"""What an agent can do with a session."""

from pathlib import Path

from plainly.errors import PlainlyError
from plainly.files import read_text, replace_text
from plainly.meaning.judges import reviewer
from plainly.meaning.judges.protocol import Opinions, Pair
from plainly.project.source import Source
from plainly.rewrite_loop.attempt import machine
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.sessions import store
from plainly.rewrite_loop.sessions.store import Session
from plainly.rewrite_loop.sessions.submission import record_submission

# `record` matches a whole text with the passages block by block, so each passage must be a block.
REQUIRED_SETTINGS = {"rewrite.small-model": False}


def start(name: str, source: Source, *, all_passages: bool) -> Session:
    """Load the settings of `source` with `REQUIRED_SETTINGS` on top."""
    file = str(source.path.absolute()) if source.path else None
    with store.locked(name):
        if (earlier := store.find(name)) and earlier.file != file and earlier.state.phase == "reworking":
            raise PlainlyError(
                f'The session "{name}" is at work on {earlier.file or "standard input"}. '
                f"Choose another name, or run `plainly session drop {name}`."
            )
        state = referee.start(
            source.text, source.name, source.settings, kind=source.kind, choose=source.choose, all_passages=all_passages
        )
        session = Session(name, file, state)
        store.save(session)
    return session


def record(name: str, submission: str) -> Session:
    with store.locked(name):
        earlier = store.load(name)
        if earlier.state.phase != "reworking":
            raise PlainlyError(
                f'The session "{name}" is {earlier.state.phase}, so it takes no more attempts. '
                f"Run `plainly session show {name}` for the result."
            )
        session = Session(name, earlier.file, record_submission(earlier.state, submission))
        store.save(session)
    return session


def review_prompt(name: str) -> str | None:
    """What a fresh reader gets. None if no passage awaits a review."""
    if not (batch := _next_review(store.load(name).state)):
        return None
    request = reviewer.review_request(batch)
    return f"{request.system}\n\n{request.prompt}"


def record_review(name: str, answer: str) -> Session:
    """It uses no attempt. A passage that gets no verdict still awaits one."""
    with store.locked(name):
        earlier = store.load(name)
        if not (batch := _next_review(earlier.state)):
            raise PlainlyError(f'No passage of the session "{name}" awaits a review.')
        if not (opinions := reviewer.read_verdicts(batch, answer)):
            raise PlainlyError(
                "The answer has no verdict on the passages as they are now, so nothing changed. "
                f"Give the reader what `plainly session review {name}` prints, and send its answer with all its tags."
            )
        state = machine.commit(machine.check_unreviewed(earlier.state, only=opinions), Opinions(opinions))
        session = Session(name, earlier.file, state)
        store.save(session)
    return session


def _next_review(state: State) -> list[Pair]:
    return next(reviewer.batches(machine.pairs_to_review(machine.check_unreviewed(state))), [])


def apply(name: str) -> tuple[Path, bool]:
    """Write the best version. Give the file, and whether it changed."""
    session = store.load(name)
    if session.file is None:
        raise PlainlyError(f'The session "{name}" has no file. Take "text" from `plainly session show {name}`.')
    file, text = Path(session.file), session.state.text
    if read_text(file) == text:
        return file, False
    replace_text(file, session.state.original, text)
    return file, True


def drop(name: str) -> None:
    with store.locked(name):
        store.drop(name)
