"""The failures that a user can act on."""

from collections.abc import Iterable
from difflib import get_close_matches


class PlainlyError(Exception):
    """A failure whose message names the cause. The command line prints it and exits with code 2."""


class BrokenDataError(PlainlyError):
    """A file is not the JSON or the YAML that its format needs."""


def nearest_name_hint(name: str, valid: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the nearest valid one."""
    nearest = get_close_matches(name, list(valid), n=1, cutoff=0)
    return f'The nearest valid name is "{nearest[0]}".' if nearest else ""
