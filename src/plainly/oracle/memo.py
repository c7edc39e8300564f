"""Lets the lint of a text reuse the work on an earlier version of it. An editor lints again after each keystroke."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class Memo:
    """It belongs to one text with one value of the settings. It keeps only what the last lint used."""

    def __init__(self) -> None:
        self._earlier: dict[Hashable, Any] = {}
        self._latest: dict[Hashable, Any] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Put it around one lint."""
        self._earlier, self._latest = self._latest, {}
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)
            self._earlier = {}

    def get(self, key: Hashable) -> Any:
        """None if the key is new."""
        value = self._earlier.get(key)
        return self._latest.get(key) if value is None else value

    def put(self, key: Hashable, value: object) -> None:
        self._latest[key] = value


_in_use: ContextVar[Memo | None] = ContextVar("memo", default=None)
current_memo = _in_use.get


def remembered(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """For a function whose result depends only on its arguments. Callers share the result, and must not change it."""

    @wraps(function)
    def recall(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        if (memo := current_memo()) is None:
            return function(*arguments, **named)
        key = function, arguments, *named.items()
        value: Value | None = memo.get(key)
        if value is None:
            value = function(*arguments, **named)
        memo.put(key, value)
        return value

    return recall
