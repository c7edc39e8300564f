"""Finds the numbers of a text, in digits or in words, with their units."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from plainly.meaning.wordlists import any_of, rows
from plainly.oracle.source import Span

_UNITS = {name: (dimension, Fraction(size)) for dimension, size, *names in rows("units") for name in names}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CARDINALS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_CARDINALS |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6, "billion": 10**9}
_ORDINALS = {word: Fraction(value) for value, word in enumerate(_ORDINAL_WORDS.split(), 1)}
_IMPLIED = {
    word: Fraction(value)
    for value, words in {
        "0": "no none",
        "1/4": "quarter",
        "1/2": "half halve halves halved halving",
        "1": "once single",
        "2": "both pair couple twice double doubles doubled doubling",
        "3": "triple triples tripled tripling thrice",
        "12": "dozen",
    }.items()
    for word in words.split()
}
_BEFORE_A_UNIT = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "other": Fraction(2)}
_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annual": "year"}

_SCALE = any_of(_SCALES.keys() - {"k"})
_CARDINAL = any_of(_CARDINALS)
_DIGITS = r"(?:(?<![\w)%-])-)?(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d{1,30}|(?=\.\d))(?:\.\d{1,30})?"
_NUMBER = re.compile(
    rf"(?<![\w.])(?P<currency>[$€£])?(?:(?P<digits>{_DIGITS})(?:(?P<scale>k| (?:{_SCALE}))\b|st\b|nd\b|rd\b|th\b)?"
    rf"|(?i:(?P<halved>half (?=a (?:{_SCALE})))?(?P<words>(?:{_CARDINAL}|a(?= (?:{_SCALE})))"
    rf"(?:[ -](?:{_SCALE})(?: and(?= (?:{_CARDINAL})\b))?"
    rf"|(?:(?<=ty)|(?<=ed)|(?<=nd)|(?<=on))[ -](?:{_CARDINAL})){{0,8}})\b"
    rf"|(?P<implied>half an?|(?:a )?quarter of an?|every other|another|an?(?! second time)|each|every|per|"
    rf"{any_of([*_ORDINALS, *_IMPLIED, *_PERIODS])})\b))"
    r"(?:(?: (?:more|further|full|extra|additional|consecutive|calendar|idle|whole|(?<=couple )of))?[ -]?"
    rf"(?P<unit>{any_of(_UNITS)})(?!\w|'(?!s? )))?"
    r"(?P<half> and a half)?"
    r"(?P<suffix>(?<=\d)(?!x\b)[^\W_]+)?"
)
_RANGE_JOINT = re.compile(r" ?(?:to|and|or|through|-|–) ?")
_REFERS_BACK = re.compile(r"(?i)\b(?:the|these|those|all) $")


@dataclass(frozen=True, slots=True)
class Quantity:
    span: Span
    text: str
    number: Fraction
    unit: str  # As written, or empty.
    is_loose: bool  # Such as "one" or "both": it can stand for a number, but it can also come or go.

    @property
    def dimension(self) -> str:
        return _UNITS[self.unit][0] if self.unit in _UNITS else self.unit

    @property
    def value(self) -> str:
        """Equal for equal amounts, such as "an hour" and "60 minutes"."""
        if self.unit in _UNITS:
            return f"{self.number * _UNITS[self.unit][1]} {self.dimension}"
        # With no unit, 3.10 can be a version, and that is not 3.1.
        return self.text if re.fullmatch(r"\d+\.\d+0", self.text) else f"{self.number} {self.unit}"


def find_quantities(text: str) -> list[Quantity]:
    found = [_with_halves(quantity, match) for match in _NUMBER.finditer(text) if (quantity := _read(match))]
    for index in reversed(range(len(found) - 1)):
        first, second = found[index : index + 2]
        if not first.unit and not first.is_loose and _RANGE_JOINT.fullmatch(text, first.span.end, second.span.start):
            found[index] = replace(first, unit=second.unit)
    return found


def _with_halves(quantity: Quantity, match: re.Match[str]) -> Quantity:
    """For "a minute and a half" and "half a million"."""
    if match["half"]:
        return replace(quantity, number=quantity.number + Fraction(1, 2), is_loose=False)
    return replace(quantity, number=quantity.number / 2) if match["halved"] else quantity


def _read(match: re.Match[str]) -> Quantity | None:
    unit = match["currency"] or match["unit"] or match["suffix"] or ""
    span = Span(*match.span())
    if match["digits"]:
        number = Fraction(match["digits"].replace(",", ""))
        return Quantity(span, match[0], number * _SCALES.get((match["scale"] or "").strip(), 1), unit, False)
    if match["words"]:
        number = _value_of_words(match["words"].lower())
        refers_back = _REFERS_BACK.search(match.string, max(span.start - 7, 0), span.start)
        is_in_a_name = match.string.startswith("-", span.end)  # As in "two-way".
        return Quantity(span, match[0], number, unit, not unit and (number <= 1 or is_in_a_name or bool(refers_back)))
    word = (match["implied"] or "").lower()
    if word in _PERIODS:
        return Quantity(span, match[0], Fraction(1), _PERIODS[word], True)
    if word in _IMPLIED or word in _ORDINALS:
        number = _IMPLIED[word] if word in _IMPLIED else _ORDINALS[word]
        return Quantity(span, match[0], number, unit, word != "twice")
    if word and len(unit) > 2:
        amount = next((amount for start, amount in _BEFORE_A_UNIT.items() if start in word), Fraction(1))
        return Quantity(span, match[0], amount, unit, True)
    return None


def _value_of_words(words: str) -> Fraction:
    total = group = 0
    for word in re.split("[ -]", words):
        if word not in _SCALES:
            group += _CARDINALS.get(word, 0)
        elif _SCALES[word] < 1000:
            group = max(group, 1) * _SCALES[word]
        else:
            total, group = total + max(group, 1) * _SCALES[word], 0
    return Fraction(total + group)
