"""The format of the data files."""

import re
from importlib.resources import files
from typing import Literal, TypeVar

import msgspec

Data = TypeVar("Data")
PartOfSpeech = Literal["verb", "noun", "adjective", "adverb"]

_CONTEXT = 80  # Characters on each side. A fixed window keeps the time for a sentence linear.


class Entry(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """What a list says about a phrase. In the key of an entry, `(a|b|)` stands for a, b or nothing."""

    phrases: tuple[str, ...] = ()  # Each is an entry of its own with these values, and the key is only a title.
    use: str | None = None  # The plain words. An empty text says to delete the phrase.
    advice: str | None = None  # What to do, where no fixed words can take the place of the phrase.
    fix: bool = True  # False if `use` often needs other changes in the sentence.
    minor: bool = False  # See `Problem.is_minor`.
    always: bool = False  # See `Problem.is_never_wanted`.
    shared: bool = False  # Another language has the same word, so the fix needs a sure sign of English.
    pos: PartOfSpeech | Literal["any"] | None = None  # A verb inflects its first word, and a noun its last.
    parse: bool = False  # The phrase can also be another part of speech, so the parse decides.
    split: bool = False  # An object can stand before the particle: "spin it up".
    any_case: bool = False  # Without this, a capital letter inside a sentence marks a name.
    # Regular expressions for the context, which tell the senses of a word apart.
    after: str | None = None
    before: str | None = None
    not_after: str | None = None
    not_before: str | None = None
    not_near: str | None = None
    # The contexts in which the fix gives correct English.
    fix_after: str | None = None
    fix_before: str | None = None

    def fits(self, text: str, start: int, end: int) -> bool:
        left, right = _context(text, start, end)
        return not (
            (self.after and not ends_with(self.after, left))
            or (self.not_after and ends_with(self.not_after, left))
            or (self.before and not starts_with(self.before, right))
            or (self.not_before and starts_with(self.not_before, right))
            or (self.not_near and re.search(rf"\b(?:{self.not_near})", f"{left} {right}", re.IGNORECASE))
        )

    def can_fix(self, text: str, start: int, end: int) -> bool:
        left, right = _context(text, start, end)
        return (
            self.fix
            and (not self.fix_after or ends_with(self.fix_after, left))
            and (not self.fix_before or starts_with(self.fix_before, right))
        )


def _context(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]


def ends_with(words: str, text: str) -> bool:
    """Whether a text ends with whole words that match a regular expression."""
    return bool(re.search(rf"(?:(?<!\w)|(?!\w))(?:{words})$", text[-_CONTEXT:].rstrip(), re.IGNORECASE))


def starts_with(words: str, text: str) -> bool:
    return bool(re.match(rf"(?:{words})(?:(?<!\w)|(?!\w))", text[:_CONTEXT].lstrip(), re.IGNORECASE))


def read_data(name: str, shape: type[Data]) -> Data:
    return msgspec.toml.decode(files(__package__).joinpath(f"{name}.toml").read_bytes(), type=shape)
