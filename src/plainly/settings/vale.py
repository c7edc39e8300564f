"""Vale as a second oracle. A project file cannot turn it on, because a style of Vale can hold scripts."""

import re

from plainly.settings.section import Section

# With no capital letter, a name such as "semicolon.level" is more often a slip, which must get its error.
VALE_RULE = re.compile(r"[\w-]+\.[A-Z][\w-]*|[A-Z][\w-]*\.[\w-]+")


class ValeTarget(Section, frozen=True):
    """How Vale reads one text."""

    config: str  # The absolute path of the `.vale.ini`.
    name: str  # The path that the sections of that file match.


class ValeSettings(Section, frozen=True):
    enabled: bool = False
    target: ValeTarget | None = None  # It is no key. A command that takes --vale sets it, and only then Vale runs.


def is_vale_rule(name: str) -> bool:
    """By its form, as in "Google.Latin". Only Vale knows which rules exist."""
    return bool(VALE_RULE.fullmatch(name))
