"""What an agent can do with a session."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.files import read_text, replace_text
from plainly.meaning.judges import reviewer
from plainly.meaning.judges.protocol import Opinion, Opinions, Pair
from plainly.project.collection import Collected
from plainly.project.source import Source
from plainly.rewrite_loop.attempt import machine
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.run import left_findings
from plainly.rewrite_loop.sessions import store
from plainly.rewrite_loop.sessions.step_error import StepError
from plainly.rewrite_loop.sessions.store import Draft, Session
from plainly.rewrite_loop.sessions.submission import record_submission

# `record` matches a whole text with the passages block by block, so each passage must be a block.
REQUIRED_SETTINGS = {"rewrite.small-model": False}


def require_sources(collected: Collected) -> None:
    """A session starts only if it can read each file, and has at least one."""
    if collected.errors:
        raise PlainlyError(collected.errors[0])
    if not collected.sources and len(collected.skipped) == 1:
        raise PlainlyError(f"{collected.skipped[0].path}: plainly skips this file ({collected.skipped[0].reason}).")
    if not collected.sources:
        raise PlainlyError("There is no file with prose here. Name a file, a folder, or - for standard input.")


def start(
    name: str, sources: Sequence[Source], *, all_passages: bool, after_each: Callable[[], object] = lambda: None
) -> Session:
    """Load the settings of each source with `REQUIRED_SETTINGS` on top."""
    files = [str(source.path.absolute()) if source.path else None for source in sources]
    with store.locked(name):
        earlier = store.find(name)
        if earlier and earlier.phase == "reworking" and any(one.file not in files for one in earlier.drafts):
            raise PlainlyError(
                f'The session "{name}" is at work on {earlier.file or "standard input"}. '
                f"Choose another name, or run `plainly session drop {name}`."
            )
        drafts = []
        for file, state in zip(files, _first_states(sources, all_passages), strict=True):
            drafts.append(Draft(file, state))
            after_each()
        session = Session.of(name, [draft for draft in drafts if _has_work(draft.state)] or drafts[:1])
        store.save(session)
    return session


def _first_states(sources: Sequence[Source], all_passages: bool) -> Iterator[State]:
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))  # For each first letter of an id.
    for one in sources:
        state = referee.start(
            one.text, one.name, one.settings, kind=one.kind, choose=one.choose, all_passages=all_passages
        )
        yield replace(
            state, passages=tuple(replace(old, id=f"{old.id[0]}{next(numbers[old.id[0]])}") for old in state.passages)
        )


def _has_work(state: State) -> bool:
    return state.phase != "clean" or state.text != state.original


def record(name: str, submission: str) -> Session:
    with store.locked(name):
        earlier = store.load(name)
        if earlier.phase != "reworking":
            raise StepError(
                f'The session "{name}" is {earlier.phase}, so it takes no more attempts.',
                "show",
                f"Run `plainly session show {name}` for the result.",
            )
        session = earlier.with_states(record_submission(earlier.states, submission))
        store.save(session)
    return session


def review_prompt(name: str) -> str | None:
    """What a fresh reader gets. None if no passage awaits a review."""
    if not (batch := _next_review(store.load(name))):
        return None
    request = reviewer.review_request(batch, strict=True)
    return f"{request.system}\n\n{request.prompt}"


def record_review(name: str, answer: str) -> Session:
    """It uses no attempt. A passage that gets no verdict still awaits one."""
    with store.locked(name):
        earlier = store.load(name)
        if not (batch := _next_review(earlier)):
            raise PlainlyError(f'No passage of the session "{name}" awaits a review.')
        if not (opinions := reviewer.read_verdicts(batch, answer)):
            raise StepError(
                "The answer has no verdict on the passages as they are now, so nothing changed.",
                "review",
                f"Give the reader what `plainly session review {name}` prints, and send its answer with all its tags.",
            )
        session = earlier.with_states([_reviewed(state, opinions) for state in earlier.states])
        store.save(session)
    return session


def _next_review(session: Session) -> list[Pair]:
    pairs = (pair for state in session.states for pair in machine.pairs_to_review(machine.check_unreviewed(state)))
    return next(reviewer.batches(pairs), [])


def _reviewed(state: State, opinions: dict[str, Opinion]) -> State:
    checked = machine.check_unreviewed(state, only=opinions)
    return machine.commit(checked, Opinions(opinions)) if checked.texts else state


def apply(name: str, errors: list[str], check: Callable[[Path], object] = lambda _: None) -> list[tuple[Path, bool]]:
    """Write the best versions. Give each file, and whether it changed. One that fails does not stop the others.

    `check` raises for a file that the caller must not write.
    """
    applied = []
    for draft in store.load(name).drafts:
        if draft.file is None:
            raise StepError(
                f'The session "{name}" has no file.', "show", f'Take "text" from `plainly session show {name}`.'
            )
        file, text = Path(draft.file), draft.state.text
        try:
            check(file)
            if is_new := read_text(file) != text:
                replace_text(file, draft.state.original, text)
        except PlainlyError as error:
            errors.append(str(error))
        else:
            left_findings.remember(file, draft.state)
            applied.append((file, is_new))
    return applied


def drop(name: str) -> None:
    with store.locked(name):
        store.drop(name)
