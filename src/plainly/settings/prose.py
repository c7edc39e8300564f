"""The settings that rules read."""

from typing import Annotated, Literal

import msgspec

from plainly.settings.section import Count, Section

Severity = Literal["error", "warning"]
Level = Literal["error", "warning", "off"]
Part = Literal["prose", "headings", "tables"]


class Limits(Section, frozen=True):
    sentence_words: Count = 25
    procedural_sentence_words: Count = 20
    paragraph_sentences: Count = 6
    reply_words: Count | None = None  # None takes the limit of the profile.
    heading_lifts_reply_words: bool = False


class Check(Section, frozen=True):
    """Text that is exempt until the user turns it on."""

    headings: bool = False
    tables: bool = False
    block_quotes: bool = False
    rfc_2119: bool = False
    keys: tuple[Annotated[str, msgspec.Meta(min_length=1)], ...] = ()  # Of YAML files and of front matter.


class ListChange(Section, frozen=True):
    add: dict[str, str] = msgspec.field(default_factory=dict)  # A phrase and its replacement, which can be empty.
    remove: tuple[str, ...] = ()


class SynonymChange(Section, frozen=True):
    add: tuple[tuple[str, ...], ...] = ()  # A set that shares a word with a bundled set extends that set.
    remove: tuple[str, ...] = ()


class Words(Section, frozen=True):
    glossary: tuple[str, ...] = ()
    terms: dict[str, str] = msgspec.field(default_factory=dict)  # A wrong spelling and the right one.
    lists: dict[str, ListChange] = msgspec.field(default_factory=dict)  # By rule id.
    synonyms: SynonymChange = SynonymChange()
    approved: tuple[str, ...] | None = None
    unapproved: dict[str, str] | None = None  # Replaces the bundled list: a word and its alternative.


class CustomRule(Section, frozen=True):
    id: str
    pattern: str
    message: str
    replace: str | None = None  # `\1` is a group of the pattern. An empty text deletes the match.
    safe: bool = False  # The replacement cannot change the meaning.
    level: Level = "error"
    scope: Part | tuple[Part, ...] | None = None  # None is the text that the bundled rules read.
    why: str = ""
    bad: str = ""
    good: str = ""

    @property
    def parts(self) -> tuple[Part, ...] | None:
        return (self.scope,) if isinstance(self.scope, str) else self.scope
