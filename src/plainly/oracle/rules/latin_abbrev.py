import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.finding import Edit
from plainly.oracle.language import parse
from plainly.oracle.language.mood import is_finite, is_full_clause, is_instruction
from plainly.oracle.language.words import word_over
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.rules._listed import listed_fix, message_for
from plainly.oracle.rules._wording import in_case_of
from plainly.oracle.segmentation import parentheses
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.oracle.wordlists import Match, WordList
from plainly.settings import Settings

_PHRASES = WordList("latin-abbrev")
_LEAD_INS = ("for example", "that is", "namely")
_NEEDS_ITS_OBJECT = re.compile(r"\b(?:as|like|with|for|in|on|to|of|by|from|via|see|use|using|an?|the|is|are|be) $")
_OPENS_A_SENTENCE = re.compile(r",? (?:A|An|The|This|If|When|For|Given|In|On|To|With|You|We|It|Use) ")
_REACH = 40
_CONDITION = re.compile(r"\b(?:if|when|unless)\b", re.IGNORECASE)
_YEAR = re.compile(r",? [(\[]?(?:19|20)\d\d")
_OTHER_ACRONYMS = ("VS", "CF", "EG", "IE", "ETC", "VIZ")


@rule("latin-abbrev", Sentence, levels="EEEEW", fixes="both", phrases=_PHRASES)
def latin_abbrev(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use English words, not Latin abbreviations.

    Many readers do not know Latin, and they confuse "e.g." with "i.e." when they read. There is no fix for "etc.",
    because only the author knows the other items.

    Bad: Use a short name, e.g., `db`.
    Good: Use a short name, for example, `db`.
    """
    for match in _PHRASES.matcher(settings.words).find(sentence):
        written, english = sentence.text[match.start : match.end], match.entry.use or ""
        is_citation = written.lower().startswith("et al") and _YEAR.match(sentence.text, match.end)
        if is_citation or written.rstrip(".") in _OTHER_ACRONYMS:
            continue
        span, message = sentence.span(match.start, match.end), message_for(sentence, match, "Use English words")
        # Without the comma, "i.e. slow" becomes "that is slow", which reads as a relative clause.
        has_comma = english in _LEAD_INS[:2] and sentence.text.startswith(",", match.end)
        # A comment is a note, where the author's own run-on can stay.
        if has_comma and (sentence.block.home != "page" or not _joins_clauses(sentence, match)):
            edit = sentence.replace(match.start, match.end, in_case_of(written, english))
            yield Problem(span, message, safe=[edit] if _can_stand(sentence, match) else ())
        else:
            yield Problem(span, message, unsafe=partial(_unsafe_fix, sentence, match))


def _unsafe_fix(sentence: Sentence, match: Match) -> Edits:
    text, english = sentence.text, match.entry.use or ""
    if match.end == len(text):
        return ()  # The period also ends the sentence.
    if english not in _LEAD_INS:
        is_in_a_name = re.search(r"[A-Z]\w+ $", text[: match.start]) and re.match(r" [A-Z]", text[match.end :])
        return () if is_in_a_name else listed_fix(sentence, match)
    if text[match.end] not in " ,:" or not _can_stand(sentence, match):
        return ()
    words = in_case_of(text[match.start : match.end], english) + ("," if text[match.end] == " " else "")
    if _joins_clauses(sentence, match):
        return _new_sentence(sentence, match, words)
    edit = sentence.replace(match.start, match.end, words)
    if re.search(r"[\w)\ufffc] $", text[max(match.start - 2, 0) : match.start]):
        gap = sentence.span(match.start - 1, match.start).start
        # With a comma before it and none after its phrase, the rest of the sentence would join the example.
        is_last = not _has_verb(sentence, match.end)
        follows_verb = word_over(sentence.parse, match.start - 2).pos in ("VERB", "AUX")
        return [Edit(Span(gap, gap), ","), edit] if is_last and not follows_verb else ()
    return [edit]


def _can_stand(sentence: Sentence, match: Match) -> bool:
    """Not in "with e.g. a proxy", and not where the sentence already has the English words."""
    left = sentence.text[max(match.start - _REACH, 0) : match.start].rpartition(")")[2]
    if re.match(r",? (?:and|or|but|that|not|an example)\b", sentence.text[match.end :]):
        return False
    if _OPENS_A_SENTENCE.match(sentence.text, match.end):
        return False
    opens_item = sentence.block.role == "item" and sentence.span().start == sentence.block.span.start
    if match.start == 0 and sentence.text[0].islower() and not opens_item:
        return False  # As a note, "e.g." can open in lower case. The words cannot.
    is_repeated = f"{match.entry.use}," in left.lower() or sentence.text.lower().startswith(f"{match.entry.use},")
    return not _NEEDS_ITS_OBJECT.search(left) and not (is_repeated and match.start)


def _has_verb(sentence: Sentence, start: int) -> bool:
    return any(is_finite(word) for word in sentence.parse if word.start >= start)


def _joins_clauses(sentence: Sentence, match: Match) -> bool:
    """Whether a full clause follows, so that the English words would make a comma splice."""
    text = sentence.text
    before, after = text[: match.start].rstrip(), text[match.end :].strip(", ")
    if not re.search(r"[\w,)\ufffc]$", before) or len(after.split()) < 2:
        return False
    opener = next((pair for pair in parentheses(text) if pair.start < match.start < pair.end), None)
    if opener:
        after = text[match.end : opener.end - 1].strip(", ")
    after = after.partition(";")[0]  # A clause after a semicolon stands alone.
    return bool(after.strip(" .:")) and is_full_clause(parse(after.strip(" .:") + "."))


def _new_sentence(sentence: Sentence, match: Match, words: str) -> Edits:
    before = sentence.text[: match.start].rstrip(", ")
    is_enclosed = any(pair.start < match.start < pair.end for pair in parentheses(sentence.text))
    rest = parse(sentence.text[match.end :].strip(", .:") + ".")
    # A condition at the start can govern both clauses, and a bare verb after "e.g." can be one of a series.
    if is_enclosed or _CONDITION.search(before) or is_instruction(rest) or not is_full_clause(parse(before + ".")):
        return ()
    opens_with_subject = rest[0].pos in ("DET", "PRON", "NOUN", "ADJ") and not any(word.text == "," for word in rest)
    if "," in before or not opens_with_subject or not sentence.text.endswith("."):
        return ()
    gap = sentence.span(len(before), len(before) + 1)
    has_comma = sentence.text.startswith(",", len(before))
    stop = Edit(gap if has_comma else Span(gap.start, gap.start), ".")
    return [stop, sentence.replace(match.start, match.end, words[0].upper() + words[1:])]
