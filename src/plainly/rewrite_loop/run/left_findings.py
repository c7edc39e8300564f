"""Remembers what a writer left in a file. A later run does not pay for it again, and the baseline can accept it."""

from pathlib import Path

import msgspec

from plainly import stored
from plainly.errors import PlainlyError
from plainly.log import log
from plainly.oracle.changes import identity
from plainly.places import state_folder
from plainly.rewrite_loop.referee.state import State

_FORMAT_VERSION = 1
_DAYS_KEPT = 90


class _Left(msgspec.Struct, frozen=True):
    findings: list[tuple[str, str, str, str]]  # The rule, the words, the sentence and the reason.


def remember(file: Path, state: State) -> None:
    """Call it when the file holds the text of the state. That work is done, so a failure here is no error."""
    out_of_scope = set(map(identity, state.ignored))
    reasons = {key: why for key, why in reasons_for(file).items() if key in out_of_scope}
    reasons |= {identity(finding): why for finding, why in state.left}
    try:
        if reasons:
            stored.expire(_folder(), _DAYS_KEPT)
            stored.save(_path(file), _Left([(*key, why) for key, why in reasons.items()]), _FORMAT_VERSION)
        else:
            _path(file).unlink(missing_ok=True)
    except (PlainlyError, OSError) as error:
        log.info("left findings not stored", cause=str(error))


def reasons_for(file: Path) -> dict[tuple[str, str, str], str]:
    """By the identity of each finding."""
    left = stored.load_or_none(_path(file), _Left, _FORMAT_VERSION)
    return {(rule, words, sentence): why for rule, words, sentence, why in left.findings} if left else {}


def _folder() -> Path:
    return Path(state_folder(), "left")


def _path(file: Path) -> Path:
    return _folder() / f"{stored.digest(bytes(file.resolve()))}.json"
