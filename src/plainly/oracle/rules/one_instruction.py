import re
from collections.abc import Iterator
from itertools import pairwise

from plainly.oracle.language.mood import imperatives
from plainly.oracle.language.words import Parse, Word
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_JOINER = re.compile(r"\b(?:and|then)\b|[,;]", re.IGNORECASE)
_SAME_TIME = re.compile(r"\b(?:at the same time|simultaneously|at once|together)\b", re.IGNORECASE)
_ONE_ACTION = {("press", "hold"), ("click", "hold"), ("click", "drag"), ("drag", "drop"), ("copy", "paste")}
_NO_ACTION = ("go", "try", "feel", "let", "note", "see", "remember", "hold", "keep")


@rule("one-instruction", Sentence, levels="---W-", trigger=_JOINER.search, parses=True)
def one_instruction(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Give one instruction in each sentence, unless the actions occur at the same time.

    A reader who does the first action and looks back at the text can miss the second one.

    Bad: Stop the service and delete the cache.
    Good: Stop the service. Then delete the cache.
    """
    if sentence.block.role == "subject" or _SAME_TIME.search(sentence.text):
        return
    for first, second in pairwise(imperatives(sentence.parse)):
        if _are_two_steps(sentence.parse, first, second):
            message = f'Start a new sentence or a new step at "{second.text}".'
            yield Problem(sentence.span(second.start, second.end), message)
            return


def _are_two_steps(parse: Parse, first: Word, second: Word) -> bool:
    if (first.lower, second.lower) in _ONE_ACTION or (first.lower in _NO_ACTION and second.i - first.i <= 3):
        return False
    joiners = {word.lower for word in parse[max(first.i + 1, second.i - 3) : second.i]}
    if any(word.text == ":" for word in parse[first.i : second.i]):
        return False  # The second verb says how to do the first.
    is_choice = joiners & {"or", "otherwise"} or any(word.lower == "or" for word in second.with_dep("cc"))
    return not is_choice and second.lower not in ("see", "note")
