import re
from collections.abc import Iterator

from plainly.oracle.document import Paragraph
from plainly.oracle.rule import Problem, rule
from plainly.oracle.segmentation import DASH
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.settings import Settings

# As in "0 — ok, 1 — bad, 2 — unknown".
_PAIRS = re.compile(r"[—–-] [^—–]{1,40}[,;] (?:and |or )?\S+ [—–-]+ [^—–]{1,40}[,;] (?:and |or )?\S+ [—–-]")
_IN_A_CHAIN = 3
_SENTENCES_IN_A_CHAIN = 3
_LONGEST_TERM = 3


@rule("dash-chain", Paragraph, levels="WWWWE", is_habit=True, needs_paragraph=True)
def dash_chain(paragraph: Paragraph, settings: Settings) -> Iterator[Problem]:
    """Do not string clauses together with dashes.

    A dash does not say how two ideas relate, so a chain of them leaves that work to the reader. One dash passes, and
    so does one pair. A chain is three dashes in a sentence, or in up to three sentences in a row.

    Bad: Run the migration — it takes a minute — then restart the workers — all of them.
    Good: Run the migration, which takes a minute. Then restart all workers.
    """
    run: list[list[Span]] = []
    for sentence in paragraph.sentences:
        dashes = _dashes_in(sentence)
        run = [*run[1 - _SENTENCES_IN_A_CHAIN :], dashes] if dashes else []
        chain = [dash for some in run for dash in some]
        if len(chain) >= _IN_A_CHAIN:
            message = (
                f"Break up this chain of {len(chain)} dashes. Use full stops, commas, or words that link the ideas."
            )
            yield Problem(Span(chain[0].start, chain[-1].end), message)
            run = []


def _dashes_in(sentence: Sentence) -> list[Span]:
    """Not one between a term and its description, and not those that part a row of links or names."""
    text, dashes = sentence.text, list(DASH.finditer(sentence.text))
    dashes = [dash for dash in dashes if dash[0] != "-" and text[: dash.start()].strip() and text[dash.end() :].strip()]
    if not dashes or _PAIRS.search(text) or sum(word.islower() for word in text.split()) <= len(dashes):
        return []
    starts_a_line = (
        sentence.source[max(sentence.span().start - 1, 0)] in "\r\n"
        and sentence.span().start != sentence.block.span.start
    )
    is_a_term = len(text[: dashes[0].start()].split()) <= _LONGEST_TERM and len(dashes) == 1 and starts_a_line
    return [] if is_a_term else [sentence.span(*dash.span()) for dash in dashes]
