"""Lints the many texts of a run: from the cache where it can, and on all cores where that pays."""

from plainly.linting.runner import Linted, lint_sources

__all__ = ["Linted", "lint_sources"]
