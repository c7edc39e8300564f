"""A dependency parse as plain data, so that no rule holds on to the memory of spaCy."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")


@dataclass(slots=True, eq=False)
class Word:
    i: int
    text: str
    lower: str
    lemma: str
    pos: str  # A Universal Dependencies tag, such as VERB.
    tag: str  # A Penn Treebank tag, such as VBN.
    dep: str
    start: int  # An index into the parsed text.
    end: int
    head: "Word" = field(init=False, repr=False)  # The root is its own head.
    children: list["Word"] = field(default_factory=list, repr=False)

    def with_dep(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def ancestors(self) -> Iterator["Word"]:
        word = self
        while word.head is not word:
            word = word.head
            yield word

    def subtree(self) -> list["Word"]:
        """This word and all that depend on it, in text order."""
        words = [self]
        for word in words:
            words += word.children
        return sorted(words, key=lambda word: word.i)


Parse = tuple[Word, ...]

_NO_WORD = Word(-1, "", "", "", "", "", "", 0, 0)
_NO_WORD.head = _NO_WORD


def word_at(parse: Parse, index: int) -> Word:
    """The word at an index. Beyond each end of the sentence, it is a word with empty fields."""
    return parse[index] if 0 <= index < len(parse) else _NO_WORD


def word_over(parse: Parse, offset: int) -> Word:
    """The word that holds a character of the parsed text."""
    return word_at(parse, bisect_right(parse, offset, key=lambda word: word.end))


def is_hyphenated(parse: Parse, word: Word) -> bool:
    """Whether the word is one part of a compound such as "built-in"."""
    before, after = word_at(parse, word.i - 1), word_at(parse, word.i + 1)
    return (before.text == "-" and before.end == word.start) or (after.text == "-" and after.start == word.end)
