from collections.abc import Iterator

from plainly.oracle.document import Paragraph
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import LimitText, Problem, rule
from plainly.settings import Settings


def _limit_text(settings: Settings) -> LimitText:
    most = settings.limits.paragraph_sentences
    return LimitText(f"The limit is {most} sentences.", f"Start a new paragraph after {most} sentences.")


@rule(
    "long-paragraph", Paragraph, levels="EWEEW", aliases=("paragraph-length",), needs_paragraph=True, limit=_limit_text
)
def long_paragraph(paragraph: Paragraph, settings: Settings) -> Iterator[Problem]:
    """Keep each paragraph short, with one topic.

    A reader finds a fact by the first sentence of its paragraph. The default limit is 6 sentences.

    Bad: Open the file. Find the port. Change it. Save the file. Stop the server. Start it again. Read the log.
    Good: Open the file. Find the port. Change it. Save the file.

    Stop the server. Start it again. Read the log.
    """
    *earlier, _ = paragraph.sentences
    # A line that only a forced break ends, as in an address, is not a sentence of the paragraph.
    count = 1 + sum(sentence.text.rstrip("\"')]").endswith((".", "!", "?", "…", ATOM)) for sentence in earlier)
    limit = settings.limits.paragraph_sentences
    if count > limit:
        message = f"Split this paragraph, or make it a list. It has {count} sentences, and the limit is {limit}."
        yield Problem(paragraph.sentences[0].span(), message)
