"""Lints the many texts of a run: from the cache where it can, and on all cores where that pays."""

# `early_start` runs before all else, so the runner loads only on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from plainly.linting.runner import Linted, lint_sources

__all__ = ["Linted", "lint_sources"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from plainly.linting import runner

    return getattr(runner, name)
