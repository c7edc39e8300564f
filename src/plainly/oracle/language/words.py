"""A dependency parse as plain data, so that no rule holds on to the memory of spaCy."""

from collections.abc import Iterator
from dataclasses import dataclass, field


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
