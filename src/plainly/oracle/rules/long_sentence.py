from collections.abc import Iterator

from plainly.oracle.rule import LimitText, Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings


def _limit_text(settings: Settings) -> LimitText:
    for_steps = settings.limits.procedural_sentence_words
    most = for_steps if settings.text_type == "procedural" else settings.limits.sentence_words
    if settings.text_type != "auto":
        return LimitText(f"The limit is {most} words.", f"Split a sentence of more than {most} words.")
    return LimitText(
        f"The limit is {most} words, and {for_steps} for an instruction.",
        f"Split a sentence of more than {most} words, or an instruction of more than {for_steps}.",
    )


@rule("long-sentence", Sentence, levels="EEEE", aliases=("sentence-length",), limit=_limit_text)
def long_sentence(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Keep each sentence short.

    A reader must hold a whole sentence in mind before it makes sense. The default limit is 25 words for a description
    and 20 for an instruction. A code span, a URL, a parenthesis, a quotation, a hyphenated word and a number with its
    unit each count as one word.

    Bad: The scheduler reads the queue once a minute and gives each open job to the first worker that has free memory, and then it writes the result to the log.
    Good: The scheduler reads the queue once a minute. It gives each open job to the first worker that has free memory. Then it writes the result to the log.
    """  # noqa: E501
    limits, count = settings.limits, sentence.word_count
    if count <= min(limits.sentence_words, limits.procedural_sentence_words):
        return
    limit = limits.procedural_sentence_words if _is_procedural(sentence, settings) else limits.sentence_words
    if count > limit:
        yield Problem(sentence.span(), f"Split this sentence. It has {count} words, and the limit is {limit}.")


def _is_procedural(sentence: Sentence, settings: Settings) -> bool:
    if settings.text_type != "auto":
        return settings.text_type == "procedural"
    from plainly.oracle.language.mood import is_instruction

    return is_instruction(sentence.parse)
