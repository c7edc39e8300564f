"""Tells what bold or italics do in a sentence. Most of them have a job, so stress needs evidence."""

import re
from typing import Literal

from plainly.oracle.authorship.labels import opens_sentence
from plainly.oracle.language.lexicon import any_of, words
from plainly.oracle.memo import remembered
from plainly.oracle.prose import ATOM
from plainly.oracle.segmentation import count_words
from plainly.oracle.wordlists.entries import ends_with, starts_with

Use = Literal["stress", "likely stress", "unknown", "job"]

_REACH = 80
_LONGEST_TERM = 3

_DEGREE = words("""
    very really so too quite rather pretty fairly much far way extremely highly hugely vastly super truly actually
    absolutely totally utterly incredibly tremendously amazingly remarkably surprisingly especially particularly
    significantly dramatically drastically considerably greatly seriously definitely certainly literally terribly
    awfully genuinely exceptionally massively insanely ridiculously
""")
_JUDGMENTS = words("""
    fast faster slow slower quick quickly slowly easy easier easily simple simpler hard huge tiny enormous massive big
    bigger great good better best bad worse worst nice amazing awesome powerful significant lot lots tons love
""")
_STRESS = re.compile(
    rf"(?:(?:very|extremely|incredibly)(?: [a-z]+){{1,2}}|{any_of(_DEGREE)}(?: {any_of(_JUDGMENTS)})?"
    rf"|(?:an? )?{any_of(_JUDGMENTS)})[.,!]?",
    re.IGNORECASE,
)
# The reader who misses one of these does the wrong thing.
_WARNS = re.compile(
    r"\b(?:not?|never|none|nothing|neither|nor|cannot|\w+n't|without|avoid|only|once|always|all|every|each|any|both|"
    r"either|or|must|shall|should|required?|requires|mandatory|optional|before|after|unless|until|except|if|first|last|"
    r"exactly|least|most|warning|caution|danger\w*|careful\w*|beware|unsafe|insecure|forbid\w*|prohibit\w*|deprecated|"
    r"experimental|irreversibl\w*|permanent\w*|destructive|destroy\w*|delet\w*|eras\w*|overwrit\w*|los[est]\w*|breaking|"
    r"immediately|every\w+|expos\w+|leak\w*|make sure|back ?up|at your own risk)\b",
    re.IGNORECASE,
)
_DEFINES = (
    r"(?:called|named|termed|dubbed|(?:known|referred to|defined|described|marked) as|calls? (?:it|this|them|these)|"
    r"terms?|word|mean|means|type|is|are)(?: an?| the)?(?<!\bis)(?<!\bare)"
)
_BE = r"is|are|was|were|be|'s|'re"
_DETERMINER = r"an?|the|this|each|every|its|their|your|our"


@remembered
def use_of(text: str, start: int, end: int, *, is_bold: bool, has_twin: bool) -> Use:
    """`has_twin` says that the sentence has other emphasis too, which makes a contrast or a series of terms."""
    marked, left, right = text[start:end].strip(), text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    is_caption = not left.strip() and (not right.strip() or marked.endswith(":"))
    if is_caption or ends_with("must|not|never|\\w+n't", left):
        return "job"
    if _WARNS.search(marked) or _is_value(marked, left, right) or ends_with(_DEFINES, left):
        return "job"
    is_one_of_several = has_twin and (ends_with("(?<!, )(?:or|and)", left) or starts_with("or|and", right))
    if is_one_of_several:
        return "job"  # Values or mentioned words: "*fast* or *very fast*".
    if _STRESS.fullmatch(marked) and not (marked[1:2].islower() and marked[0].isupper() and left.strip()):
        if marked.split()[0].lower().rstrip(".,!") in _DEGREE:
            return "stress"
        # In "use **fast** for tests", and beside a "**slow**", the word names a kind.
        return "stress" if ends_with(_BE, left) and starts_with("[.,!]|$", right) and not has_twin else "unknown"
    is_short = count_words(marked) <= _LONGEST_TERM
    if is_short and (ends_with(_DETERMINER, left) or (marked[0].isupper() and not opens_sentence(text, start))):
        return "job"
    # A whole sentence is often a warning, and a phrase after "is" is often the name of a state.
    is_sentence = opens_sentence(text, start) and (marked.endswith((".", "!")) or starts_with("[.!]|$", right))
    is_doubtful = has_twin or is_sentence or ends_with(f"{_BE}|now|to|as", left) or count_words(marked) < _LONGEST_TERM
    return "likely stress" if is_bold and not is_doubtful else "unknown"


def _is_value(marked: str, left: str, right: str) -> bool:
    """A type, a number or code, or the entry after a name: "`.text` - **str**"."""
    is_entry = ends_with(rf"{ATOM} ?(?:[-–—:(]|->)|returns?|yields?|raises?|of type", left)
    return is_entry or bool(re.search(rf"[\d_\[\]<>|{ATOM}]", marked)) or starts_with("(?:parameter|argument)s?", right)
