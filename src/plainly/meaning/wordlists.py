"""Reads the word lists in `data/`."""

import re
from collections.abc import Iterable
from importlib.resources import files


def rows(name: str) -> list[list[str]]:
    """Each line of a list as its entries, which commas separate. A line that starts with # is a comment."""
    lines = (files(__package__) / "data" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [[entry.strip() for entry in line.split(",")] for line in lines if line and not line.startswith("#")]


def entries(name: str) -> frozenset[str]:
    return frozenset(entry for row in rows(name) for entry in row)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of some phrases."""
    return "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))
