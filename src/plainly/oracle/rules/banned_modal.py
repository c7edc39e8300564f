import re
from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_MODAL = re.compile(r"(?<![\w-])([Ss]hould|[Ww]ould|[Cc]ould|may|(?<!our )[Mm]ight)(?:n't)?(?![\w-])")


@rule("banned-modal", Sentence, levels="EEEE", fixes="unsafe", trigger=_MODAL.search)
def banned_modal(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not use should, would, may, might or could.

    Each of these words has several meanings.

    Bad: The upload may fail on a slow link.
    Good: The upload can fail on a slow link.
    """
    for match in _MODAL.finditer(sentence.text):
        edits = [sentence.replace(*match.span(), "can")]
        fixable = match[0] in ("may", "might") and not sentence.text.startswith((" not", " have"), match.end())
        yield Problem(sentence.span(*match.span()), f'Replace "{match[1]}".', unsafe=edits.copy if fixable else None)
