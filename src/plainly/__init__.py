"""Make technical prose plain without changing what it says.

The names in `__all__` are the whole public API. Each other module is private.
"""

__version__ = "0.1.0"

# A hook imports this package on each tool call, so the API (and even `typing`) loads only on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from plainly.api import (
        Answer,
        Breach,
        Finding,
        FixResult,
        PlainlyError,
        Request,
        RewriteResult,
        Settings,
        Usage,
        Writer,
        WriterError,
        fix,
        guard,
        lint,
        load_settings,
        rewrite,
    )

__all__ = [
    "Answer",
    "Breach",
    "Finding",
    "FixResult",
    "PlainlyError",
    "Request",
    "RewriteResult",
    "Settings",
    "Usage",
    "Writer",
    "WriterError",
    "fix",
    "guard",
    "lint",
    "load_settings",
    "rewrite",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'plainly' has no attribute {name!r}")
    from plainly import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return list(__all__)
