import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.finding import Edit
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.rules._listed import listed_fix, message_for
from plainly.oracle.rules._wording import in_case_of
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.oracle.wordlists import Match, word_list
from plainly.settings import Settings

_LEAD_INS = ("for example", "that is", "namely")
_OTHER_ACRONYMS = ("VS", "CF", "EG", "IE", "ETC", "VIZ")


@rule("latin-abbrev", Sentence, levels="EEEE", fixes="both", word_list=True)
def latin_abbrev(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use English words, not Latin abbreviations.

    Many readers do not know Latin, and they confuse "e.g." with "i.e." when they read. There is no fix for "etc.",
    because only the author knows the other items.

    Bad: Use a short name, e.g., `db`.
    Good: Use a short name, for example, `db`.
    """
    for match in word_list("latin-abbrev", settings.words).find(sentence):
        written, english = sentence.text[match.start : match.end], match.entry.use or ""
        if written.rstrip(".") in _OTHER_ACRONYMS:
            continue
        span, message = sentence.span(match.start, match.end), message_for(sentence, match, "Use English words")
        # Without the comma, "i.e. slow" becomes "that is slow", which reads as a relative clause.
        if english in _LEAD_INS[:2] and sentence.text.startswith(",", match.end):
            yield Problem(span, message, safe=[sentence.replace(match.start, match.end, in_case_of(written, english))])
        else:
            yield Problem(span, message, unsafe=partial(_unsafe_fix, sentence, match))


def _unsafe_fix(sentence: Sentence, match: Match) -> Edits:
    text, english = sentence.text, match.entry.use or ""
    if match.end == len(text):
        return ()  # The period also ends the sentence.
    if english not in _LEAD_INS:
        return listed_fix(sentence, match)
    words = in_case_of(text[match.start : match.end], english)
    edit = sentence.replace(match.start, match.end, words + ("," if text[match.end] == " " else ""))
    left = text[max(match.start - 12, 0) : match.start]
    if text[match.end] not in " ,:" or re.search(r"\b(?:as|like|with|for|in|on|to|of|by|from|via|see|use) $", left):
        return ()
    if re.search(r"[\w)\ufffc] $", left):
        gap = sentence.span(match.start - 1, match.start).start
        return [Edit(Span(gap, gap), ","), edit]
    return [edit]
