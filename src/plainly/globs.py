"""Patterns in the form of `.gitignore`. A cloned repository can write them, so none may take long to match."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast

import re2
from pathspec import GitIgnoreSpec, RegexPattern
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

# Each repeat multiplies the worst time of `re` by the length of the name. RE2 takes linear time, but each of its
# calls costs many times as much, so the usual patterns such as `*.md` stay with `re`.
_MOST_REPEATS_FOR_RE = 2
# RE2 takes only UTF-8, so a byte of a name that is not UTF-8 gets a private character.
_SURROGATE_STAND_INS = {code: 0x100000 + code for code in range(0xD800, 0xE000)}


def compile_globs(lines: Iterable[str], *, as_git: bool = False) -> GitIgnoreSpec:
    """A wrong pattern raises `ValueError`, and "./" starts from the top. For git, neither one matches a name."""
    patterns = []
    for line in lines:
        with suppress(*[ValueError] if as_git else []):
            patterns.append(_pattern(line if as_git else re.sub(r"^(!?)\./", r"\1/", line)))
    # The RE2 backend of pathspec ranks the matches in another way, and it refuses a long list of patterns.
    return GitIgnoreSpec(cast(Any, patterns), backend="simple")


def _pattern(line: str) -> RegexPattern:
    regex, include = GitIgnoreSpecPattern.pattern_to_regex(line)
    if regex is None:
        return RegexPattern(None)
    try:
        is_simple = regex.count("*") + regex.count("+") <= _MOST_REPEATS_FOR_RE
        return RegexPattern(re.compile(regex) if is_simple else cast(Any, _LinearRegex(regex)), include)
    except (re.error, re2.error) as error:
        raise ValueError(f"Invalid git pattern: {line[:80]!r}") from error


class _LinearRegex:
    """The part of `re.Pattern` that pathspec uses."""

    def __init__(self, pattern: str) -> None:
        options = re2.Options()
        options.log_errors = False
        self.pattern = pattern
        self._compiled = re2.compile(pattern.translate(_SURROGATE_STAND_INS), options)

    def search(self, name: str) -> object:
        return self._compiled.search(name if name.isascii() else name.translate(_SURROGATE_STAND_INS))

    match = search  # pathspec takes an object with this name for a compiled pattern.
