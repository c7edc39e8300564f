import re
from collections.abc import Iterator

from plainly.oracle.document import Document
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._removal import sentence_removal
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import Matcher, WordList
from plainly.settings import Settings

_PHRASES = WordList("filler-opener")
_WORD = re.compile(rf"[\w{ATOM}]")
_PAUSE = re.compile(r" ?(?:$|[,.!:…—–]|-+ |[\u2600-\U0001faff](?<!\ufffc))")


@rule("filler-opener", Document, levels="WEEEE", is_habit=True, aliases=("openers",), fixes="safe", phrases=_PHRASES)
def filler_opener(document: Document, settings: Settings) -> Iterator[Problem]:
    """Start with the answer, not with a warm-up.

    The first sentence gets the most attention, and praise for the question wastes it. The fix deletes a sentence that
    holds nothing else.

    Bad: Great question! The default port is 8080.
    Good: The default port is 8080.
    """
    openers = _PHRASES.matcher(settings.words)
    for paragraph in document.paragraphs:
        if paragraph.block.role == "item":
            return
        for sentence in paragraph.sentences:
            end = _end_of_warm_up(sentence, openers)
            if not end:
                return
            span, words = sentence.span(0, end), sentence.shown(0, end)
            message = f'Delete "{words}", and start with the answer.'
            if _WORD.search(sentence.text, end):
                yield Problem(span, message)
                return
            yield Problem(span, message, safe=sentence_removal(document, paragraph, sentence))


def _end_of_warm_up(sentence: Sentence, openers: Matcher) -> int:
    """A pause must follow each phrase, so "Great question!" counts and "Great care is necessary" does not."""
    text, end = sentence.text, 0
    for match in openers.find(sentence):
        if _WORD.search(text, end, match.start) or not _PAUSE.match(text, match.end):
            break
        end = match.end
    return end
