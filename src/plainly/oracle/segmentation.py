"""Finds where sentences end, and counts their words."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from plainly.oracle.literals import QUOTATION
from plainly.oracle.memo import remembered
from plainly.oracle.prose import ATOM, STOP
from plainly.oracle.source import Span

DASH = re.compile(r"—|(?<=[^\d\s] )(?:–|--?-?)(?= )|(?<=[a-z])---?(?=[a-z])")

_END = re.compile(rf"(?<![.!?…])(?P<stop>[.!?…]++)[\"')\]]*+(?:\[\d+\])*+(?= |$)|{STOP}")
_NEVER_LAST = re.compile(
    r"(?<![\w.])(?:(?i:e\.g|i\.e|viz|cf|vs|figs?|a\.k\.a|w\.r\.t|approx|incl|excl|esp|resp)|"
    r"eg|ie|Dr|Mrs?|Ms|Prof|Mt|Eqs?)$"
)
_SELDOM_LAST = re.compile(
    r"(?<![\w.])(?:etc|al|Inc|Ltd|Co|Corp|Jr|Sr|No|no|[Vv]ol|[Ss]ec|[Cc]h|pp?|[Vv]er|[Rr]ev|(?:[a-z]\.)+[a-z]|"
    r"[Mm]in|[Mm]ax|[Aa]vg|[Rr]ef|[Dd]ept|[Mm]isc|Tab|Art|Sect|Chap|"
    r"Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)$"
)
_INITIAL = re.compile(r"(?<![\w./+#'-])(?:[A-Z]\.)*[A-Z]$|\b(?:Ph\.D|St)$")
_LETTER_AS_LABEL = re.compile(
    r"\b(?i:appendix|option|plan|drive|type|class|section|figure|table|column|step|group|zone|node|server|"
    r"press|vitamin) [A-Z]$|\bin [CR]$"
)
_LETTER_AS_UNIT = re.compile(r"\d(?<!\b(?:19|20)\d\d) [ABCFKLNVW]$|° ?[CF]$")  # After a year, it is an initial.
_COMMON_OPENER = re.compile(
    r"(?:The|This|That|These|Those|It|Its|An?|If|When|We|You|They|There|Then|In|On|For|To|Each|All|But|And|So|"
    r"Do|Use|Run|See|After|Before|However|Otherwise|Some|No|Your|Our)\b(?!\.)"
    r"|[A-Z][a-z]+ (?:the|an?|it|them|your|this|each|all)\b"
)
_UNITS = (
    "[kKMGTP]i?[Bb](?:ps|it|/s)?|B|[nµμum]?s|sec|min|h|[kMG]?Hz|[kmc]?m|[km]?g|[kmM]?[WVA]|px|pt|r?em|dpi|rpm|psi|"
    "°[CF]|%|percent|[AP]M|[ap]\\.m|(?:kilo|mega|giga|tera)?(?:byte|bit)s?|(?:nano|micro|milli)?seconds?|"
    "(?:minute|hour|day|week|month|year|degree|volt|watt|pixel)s?|(?:kilo|centi|milli)?met(?:er|re)s?|inch(?:es)?"
)
_SPACE_BEFORE_UNIT = re.compile(rf" (?<=\d )(?=(?:{_UNITS})(?![\w-]))")
_DASH_AS_GAP = re.compile(r"—(?!\d)|–(?!\d)|--+")
_WORDLIKE = re.compile(rf"[^\W_]|{ATOM}")


def sentence_ranges(text: str) -> Iterator[Span]:
    """The sentences of one block, as ranges of its text."""
    enclosed = _outermost([*parentheses(text), *(Span(*match.span()) for match in QUOTATION.finditer(text))])
    start = 0
    for match in _END.finditer(text):
        if match[0] == STOP or (not _is_inside(match.end(), enclosed) and _ends_sentence(text, match)):
            yield from _trimmed(text, start, match.end())
            start = match.end()
    yield from _trimmed(text, start, len(text))


def parentheses(text: str) -> list[Span]:
    """Each outermost pair of round brackets."""
    if "(" not in text:
        return []
    pairs, openers = [], []
    for match in re.finditer(r"[()]", text):
        if match[0] == "(":
            openers.append(match.start())
        elif openers:
            pairs.append(Span(openers.pop(), match.end()))
    return _outermost(pairs)


@remembered
def count_words(text: str) -> int:
    """A parenthesis, a hyphenated word and a number with its unit each count as one word."""
    pieces, position = [], 0
    for pair in parentheses(text):
        pieces += [text[position : pair.start], ATOM]
        position = pair.end
    joined = _SPACE_BEFORE_UNIT.sub("", "".join(pieces) + text[position:])
    return sum(1 for word in _DASH_AS_GAP.sub(" ", joined).split() if word.isalnum() or _WORDLIKE.search(word))


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    before, after = text[max(end.start() - 16, 0) : end.start()], text[end.end() + 1 : end.end() + 25]
    if end[0] != ".":
        # After "...", "?" or a closing bracket, a lower-case word goes on with the sentence.
        closes_abbreviation = end["stop"] == "." and _SELDOM_LAST.search(before)
        return not after[:1].islower() and not (closes_abbreviation and not after[:1].isupper())
    if _NEVER_LAST.search(before):
        return False
    if _INITIAL.search(before):
        is_no_initial = _LETTER_AS_LABEL.search(before) or _LETTER_AS_UNIT.search(before)
        return bool(_COMMON_OPENER.match(after) or (is_no_initial and not after[:1].islower()))
    return after[:1].isupper() if _SELDOM_LAST.search(before) else True


def _outermost(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _is_inside(index: int, spans: list[Span]) -> bool:
    position = bisect_right(spans, index - 1, key=lambda span: span.start)
    return position > 0 and index < spans[position - 1].end


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    piece = text[start:end]
    if _WORDLIKE.search(piece):
        yield Span(end - len(piece.lstrip()), start + len(piece.rstrip()))
