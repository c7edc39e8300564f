"""Says which errors the profile `plain` turns into warnings, because many editors let them stand."""

import re
from collections import Counter
from pathlib import PurePath

from plainly.oracle.document import Document
from plainly.oracle.rule import Raised
from plainly.settings import Settings

_RECORD_OF_THE_PAST = re.compile(
    r"change-?log|changes$|history$|news$|whats[-_]?new|release[-_]?notes|(?:release[-_])?v?\d+\.[\dx]", re.IGNORECASE
)
_SHORT_TEXT = 100  # In words. There one figure of speech is a large part of all that it says.
_FEWEST_HABITS, _WORDS_FOR_EACH_HABIT = 3, 400


def with_tolerance(raised: list[Raised], document: Document, settings: Settings) -> list[Raised]:
    """A level that the settings give a rule holds for each of its findings."""
    if settings.profile != "plain":
        return raised
    spans = (one.problem.span for one in raised if one.rule.is_habit and not one.problem.is_minor)
    habits = {(document.paragraph_at(span.start), span.of(document.source)) for span in spans}
    in_paragraph, words = Counter(paragraph for paragraph, _ in habits), document.word_count
    is_dense = words <= _SHORT_TEXT or len(habits) >= max(_FEWEST_HABITS, words / _WORDS_FOR_EACH_HABIT)
    # Nobody rewords the notes of an old release.
    is_a_record = document.format.is_documentation and _RECORD_OF_THE_PAST.match(PurePath(document.path).stem)

    def is_tolerated(one: Raised) -> bool:
        rule, _, problem = one
        if rule.id in settings.rules or rule.is_teams or rule.checks_directives:
            return False
        # One figure of speech in a long page is the voice of its author. Several are a habit.
        is_alone = rule.is_habit and not is_dense and in_paragraph[document.paragraph_at(problem.span.start)] < 2
        return problem.is_minor or (is_alone and not problem.is_never_wanted) or bool(is_a_record)

    return [one._replace(severity="warning") if is_tolerated(one) else one for one in raised]
