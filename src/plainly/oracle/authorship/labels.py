"""The uses of bold and italics that are not stress: a term that leads, the label of a control, and a name."""

import re

from plainly.oracle.memo import remembered
from plainly.oracle.prose import ATOM, STOP, Prose
from plainly.oracle.segmentation import count_words
from plainly.oracle.wordlists.entries import ends_with, starts_with

_LONGEST_TERM, _LONGEST_TITLE = 4, 8
_REACH = 80

_STRESS = re.compile(
    r"(?:(?:do|does|did|is|are|will|must|shall|should|may|can|cannot|not|don't|never|always|only|all|any|every|both|"
    r"very|really|please|before|after|once|twice|first|this|you|required|recommended|optional)\b[ .!]*)+",
    re.IGNORECASE,
)
_COMMAND = re.compile(r"(?:never|always|do not|don't)\b", re.IGNORECASE)
_SENTENCE_GOES_ON = re.compile(r",| [a-z]")
_POINTING = r"(?:(?:double|right|left)-)?(?:click|tap|press)(?:e?s|p?ed|p?ing)?"
_ACTION = (
    rf"{_POINTING}|(?:(?:de|un)?(?:select|check|tick)|pick|hit|open|expand|clear|visit|push|drag|enter|set|turn|"
    r"switch|find|look|scroll|hover|head|return|fill|use|keep)(?:e?s|ed|t?ing)?|go(?:es|ing)?|chose|"
    r"(?:choos|toggl|enabl|disabl|navigat|brows|activat|chang|leav|typ|locat)(?:e|es|ed|ing)|label(?:l?ed)?|under"
)
_CONTROL = (
    r"(?:button|tab|menu|submenu|dialog|window|pane|panel|page|screen|field|box|check ?box|drop-?down|list|link|icon|"
    r"option|toggle|switch|slider|sidebar|toolbar|section|view|wizard|key|setting|column|card|tile|item|command)(?:e?s)?"
)
_PLAIN_CONTROL = r"(?:button|tab|menu|dialog|pane|check ?box|drop-?down|icon|toggle|slider)(?:e?s)?"
_INTERFACE = re.compile(rf"\b(?:{_ACTION}|{_CONTROL})\b", re.IGNORECASE)
_SETS_A_VALUE = re.compile(r"\b(?:set|change|switch)\b[^.;]* to (?:[\w-]+,? or |[\w-]+, )*$", re.IGNORECASE)
_BEFORE_PLACEHOLDER = "replace|substitute|set|copy|move|pass|where|than|to|from|into|of|with|for|by|if|when"
_PLACEHOLDER = re.compile(r"[a-z][a-z\d_-]*(?<!ly)(?<!ed)(?<!ing)")
_TITLE = re.compile(r"[A-Z][a-z][\w'-]*:?(?: (?:an?|the|of|in|on|and|for|to|with))*(?: [A-Z][a-z][\w'-]*:?)+")
_ARROW = "->|=>|[>→›»▸▶⇒]"


def opens_sentence(text: str, index: int) -> bool:
    """Whether a capital letter here needs no other reason."""
    left = text[max(index - _REACH, 0) : index].rstrip(" ")
    return not re.search(rf"[\w{ATOM},)>→›»]$", left) or bool(re.fullmatch(r"\W*(?:\d+\)|[A-Z]{2,}(?:\(\w+\))?)", left))


def is_lead_in(source: str, prose: Prose, start: int, end: int) -> bool:
    text = prose.text
    words, left = text[start:end], text[max(start - _REACH, 0) : start]
    has_colon = words.endswith(":") or text.startswith(":", end)
    opens_block = re.fullmatch(rf"(?:[^\w{ATOM}]|\[x\]|\d+[.)])*", left, re.IGNORECASE)
    if not opens_block:
        gap = prose.span(start - 1, start).of(source)
        opens_line = left.rstrip(" ").endswith(STOP) or "\n" in gap or "\r" in gap
        return has_colon and (opens_line or ends_with("[.!?]", left)) and count_words(words) <= _LONGEST_TERM
    if not has_colon and _COMMAND.match(words):
        return False
    if has_colon or words.endswith((".", "?", "!")) or not _SENTENCE_GOES_ON.match(text, end):
        return count_words(words) <= _LONGEST_TITLE
    return count_words(words) <= _LONGEST_TERM and not _STRESS.fullmatch(words)


@remembered
def is_label(text: str, start: int, end: int) -> bool:
    words, left, right = text[start:end], text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    if re.search(rf" (?:{_ARROW}) ", words) or ends_with(_ARROW, left) or starts_with(_ARROW, right):
        return True
    if count_words(words) > _LONGEST_TITLE:
        return False
    if count_words(words) <= 2 and _SETS_A_VALUE.search(left) and starts_with(r"[.,]|or|and|if|to|$", right):
        return True
    first_letter = re.search(r"[^\W\d_]", words)
    is_capital = first_letter is not None and (first_letter[0].isupper() or words[1:2].isupper())
    if ends_with(rf"(?:{_POINTING})(?: on)?(?: the)?", left) or starts_with(_PLAIN_CONTROL, right):
        return is_capital or not _STRESS.fullmatch(words)
    if ends_with("(?:select|choose)s?|type|enter", left) and count_words(words) <= _LONGEST_TERM:
        return is_capital or not (_STRESS.fullmatch(words) or starts_with(r"(?!from|in|and|to|or|as)\w+", right))
    if not is_capital or (words.isupper() and _STRESS.fullmatch(words)):
        return False
    if ends_with("[.!?]|^", left):
        return starts_with(rf"{_CONTROL}|(?:opens|closes|saves|shows|appears)", right) and not _STRESS.fullmatch(words)
    # A capital letter inside a sentence marks a name. It is a label if the sentence is about an interface.
    around = re.split(r"[.!?] ", left)[-1] + " " + re.split(r"[.!?] ", right)[0]
    return bool(_INTERFACE.search(around)) or ends_with(
        "(?:in|on|from|to|then|with|says?|shows?|reads?)(?: the)?", left
    )


def is_name(text: str, start: int, end: int) -> bool:
    """For italics: the title of a work, or a placeholder, as in "Copy *src* to *dst*"."""
    words, left = text[start:end], text[max(start - _REACH, 0) : start]
    if _STRESS.fullmatch(words):
        return False
    # An adjective has its noun after it, and a verb has its object.
    stands_alone = starts_with(r"[.,:;)]|$|with|to|and|or|is|in|into|as|for|from|if", text[end : end + _REACH])
    is_placeholder = _PLACEHOLDER.fullmatch(words) and ends_with(_BEFORE_PLACEHOLDER, left) and stands_alone
    return bool(is_placeholder or _TITLE.fullmatch(words))
