"""What an agent can do with a session."""

from pathlib import Path

from plainly.errors import PlainlyError
from plainly.files import read_text, replace_text
from plainly.project.source import Source
from plainly.rewrite_loop.referee import steps as referee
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
