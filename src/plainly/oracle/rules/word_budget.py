from collections.abc import Iterator

from plainly.oracle.document import Document
from plainly.oracle.rule import LimitText, Problem, rule
from plainly.settings import Settings

_WORDS, _PEER_ENG_WORDS = 250, 130


def _most_words(settings: Settings) -> int:
    return settings.limits.reply_words or (_PEER_ENG_WORDS if settings.profile == "peer-eng" else _WORDS)


def _limit_text(settings: Settings) -> LimitText:
    text = f"The limit is {_most_words(settings)} words."
    return LimitText(text, text)


@rule("word-budget", Document, levels="-EE--", whole_text=True, limit=_limit_text)
def word_budget(document: Document, settings: Settings) -> Iterator[Problem]:
    """Keep a reply within its budget of words.

    The reader can ask for more. The default limit is 250 words of prose, or 130 in the `peer-eng` profile. Code blocks
    do not count. With `limits.heading-lifts-reply-words`, a reply that has a heading has no limit. The examples are
    for a limit of 12 words.

    Bad: The answer to your question about the port is that the server uses port 8080 by default.
    Good: The server uses port 8080 by default.
    """
    has_heading = any(block.role == "heading" for block in document.outline.blocks)
    count = document.word_count
    limit = _most_words(settings)
    if count > limit and not (has_heading and settings.limits.heading_lifts_reply_words):
        message = f"Shorten this reply. It has {count} words, and the limit is {limit}."
        yield Problem(document.sentences[0].span(), message)
