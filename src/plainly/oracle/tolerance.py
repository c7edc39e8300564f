"""Says which errors the profile `plain` turns into warnings, because many editors let them stand."""

import re
from collections import Counter
from pathlib import PurePath

from plainly.oracle.document import Document
from plainly.oracle.rule import Raised
from plainly.settings import Settings

_RECORD_OF_THE_PAST = re.compile(
    r"change-?log|changes$|history$|news$|whats-?new|release[-_]?notes|(?:release[-_])?v?\d+\.\d+", re.IGNORECASE
)
_WORDS_FOR_EACH_HABIT = 300


def with_tolerance(raised: list[Raised], document: Document, settings: Settings) -> list[Raised]:
    """A level that the settings give a rule holds for each of its findings."""
    if settings.profile != "plain":
        return raised
    habits = [one for one in raised if one.rule.is_habit and not one.problem.is_minor]
    in_paragraph = Counter(document.paragraph_at(one.problem.span.start) for one in habits)
    is_dense = len(habits) * _WORDS_FOR_EACH_HABIT >= document.word_count
    # Nobody rewords the notes of an old release.
    is_a_record = document.format.is_documentation and _RECORD_OF_THE_PAST.match(PurePath(document.path).stem)

    def is_tolerated(one: Raised) -> bool:
        rule, _, problem = one
        if rule.id in settings.rules or rule.is_teams or rule.checks_directives:
            return False
        # One figure of speech in a long page is the voice of its author. Several are a habit.
        is_alone = rule.is_habit and not is_dense and in_paragraph[document.paragraph_at(problem.span.start)] < 2
        return problem.is_minor or is_alone or bool(is_a_record)

    return [one._replace(severity="warning") if is_tolerated(one) else one for one in raised]
