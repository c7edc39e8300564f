"""Reads a shell command without running it. This module loads on each tool call, so it holds only the cheap tests."""

import re

_REDIRECT = r">(?![>&]|\s*/dev/)"
# A command can have a text if it matches both patterns of a pair.
_SIGNS_OF_TEXT = [
    (re.compile(first), re.compile(second))
    for first, second in [
        (r"\bgit\b", r"\bcommit\b"),
        (r"\bgit\b", r"\b(?:tag|merge)\b(?s:.{0,300}?) -(?:\w?\w?[mF]|-me|-fi)"),
        (r"\bgh\b", r"\b(?:create|new|edit|comment|review|merge|close|reopen)\b"),
        (rf"{_REDIRECT}|\btee\b", r"<<|\b(?:echo|printf)\b"),
    ]
]
_READERS = (
    r"cd|ls|cat|head|tail|wc|grep|rg|pwd|echo|which|file|stat|tree|diff|cut|true"
    r"|sed -n(?![^|;&]{0,200} -i)|find(?![^|;&]{0,500} -(?:exec|ok))"
    r"|git (?:status|diff|log|show|blame|grep|branch|ls-files|rev-parse)|gh \w+ (?:view|list|status|diff|checks)"
)
_QUOTED = re.compile(r"""'[^']*'|"[^"$`]*"|\d?>&\d""")
_OTHER_PROGRAM = re.compile(rf"(?:^|[|;&\n(`])\s*+(?![|&]|$|(?:{_READERS})(?![\w-]))|{_REDIRECT}")


def may_have_text(command: str) -> bool:
    """False for nearly every command, which then costs no settings file and no parser."""
    return any(first.search(command) and second.search(command) for first, second in _SIGNS_OF_TEXT)


def only_reads(command: str) -> bool:
    """True for the usual ways to look at a project. If in doubt, it is false."""
    return not _OTHER_PROGRAM.search(_QUOTED.sub("", command))
