"""Each number survives with its unit, and none is invented."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.exact.quantities import Quantity
from plainly.meaning.exact.wording import Wording

_COUNTS_WHAT_FOLLOWS = re.compile(
    r" (?:\w+ )?(?:step|thing|task|item|reason|case|condition|way|option|action|effect|result|change|part|method|"
    r"cause|problem|requirement|check|rule|choice|purpose)s\b|[^.:\n]{0,60}:\n"
)
_ARE_COMPARED = re.compile(r"(?i)two [^.,;\n]{0,60}\b(?:same|equal|identical|differ\w*|conflict|overlap|collide)\b")
_MONTH = (
    r"\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|"
    r"Nov(?:ember)?|Dec(?:ember)?)\b"
)
_MONTH_OF_A_DATE = re.compile(rf"(?<=\d ){_MONTH}|{_MONTH}(?=\.? \d)")
_STANDS_ALONE = re.compile(r"[,.;:)]|$| (?:to|in|on|for|and|or|if|when|after|with|by|at)\b")


def check(old: Wording, new: Wording) -> Iterator[Breach]:
    for quantity in _missing(old, new):
        yield Breach("number", f"The rewrite lost {quoted(quantity.text)}.")
    months = {name[:3] for name in re.findall(_MONTH, new.text)}
    for name in _MONTH_OF_A_DATE.findall(old.text):
        if name[:3] not in months:
            yield Breach("number", f"The rewrite lost the month {quoted(name)}.")
    yield from _changed_loose_amounts(old, new)
    ones_before, ones_after = (sum(one.text.lower() == "one" for one in side.quantities) for side in (old, new))
    for quantity in _missing(new, old):
        if _counts_a_list(quantity, new) or _is_a_compared_pair(quantity, new):
            continue
        if ones_after < ones_before and not quantity.unit:  # Alone, the loss of "one" is no breach.
            yield Breach("number", f'The rewrite changed "one" to {quoted(quantity.text)}.')
        else:
            yield Breach("number", f"The rewrite added {quoted(quantity.text)}, which is not in the source.")


def _changed_loose_amounts(old: Wording, new: Wording) -> Iterator[Breach]:
    """An amount such as "a week" or "the six" can come or go, but it cannot become "a month" or "the eight"."""
    gone, come = _loose_amounts(old, new), _loose_amounts(new, old)
    for has_unit in sorted(gone.keys() & come.keys()):
        yield Breach("number", f"The rewrite changed {quoted(gone[has_unit].text)} to {quoted(come[has_unit].text)}.")


def _loose_amounts(passage: Wording, other: Wording) -> dict[bool, Quantity]:
    values = {quantity.value for quantity in other.quantities}
    loose = (one for one in passage.quantities if one.is_loose and one.value not in values)
    return {bool(one.unit): one for one in loose if one.unit or one.number > 1}


def _missing(passage: Wording, other: Wording) -> Iterator[Quantity]:
    values = {quantity.value for quantity in other.quantities}
    for quantity in passage.quantities:
        if quantity.is_loose or quantity.value in values:
            continue
        if not any(_differ_by_a_known_unit((quantity, passage), (one, other)) for one in other.quantities):
            yield quantity


def _differ_by_a_known_unit(*pair: tuple[Quantity, Wording]) -> bool:
    """In "from 11 minutes down to four.", the second number has the unit of the first."""
    (bare, passage), (full, _) = sorted(pair, key=lambda side: side[0].unit)
    if bare.unit or bare.number != full.number or not _STANDS_ALONE.match(passage.text, bare.span.end):
        return False
    earlier = [one for one in passage.quantities if one.span < bare.span and one.unit]
    return bool(earlier) and earlier[-1].unit.rstrip("s") == full.unit.rstrip("s")


def _counts_a_list(quantity: Quantity, passage: Wording) -> bool:
    """A writer who makes a list often counts it: "Do these three steps"."""
    items = sum(1 for part in passage.parts if part.marker)
    if quantity.unit or not quantity.text.isalpha():
        return not quantity.unit and quantity.number == items > 0 and ":\n" in passage.text[quantity.span.end :][:60]
    return (
        quantity.number == items
        if items
        else quantity.number <= 4 and bool(_COUNTS_WHAT_FOLLOWS.match(passage.text, quantity.span.end))
    )


def _is_a_compared_pair(quantity: Quantity, passage: Wording) -> bool:
    """A tie or a conflict becomes "if two jobs have the same priority"."""
    return not quantity.unit and bool(_ARE_COMPARED.match(passage.text, quantity.span.start))
