"""Diffs for a terminal, with the changed words marked."""

import click

from plainly.diffs import changed_lines, unified_diff


def styled_diff(name: str, old: str, new: str) -> str:
    return unified_diff(name, old, new, click.style)


def styled_change(old: str, new: str) -> str:
    return changed_lines(old, new, click.style)
