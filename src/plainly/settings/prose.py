"""The settings that rules read."""

import msgspec

from plainly.settings.section import Count, Section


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


class ListChange(Section, frozen=True):
    add: dict[str, str] = msgspec.field(default_factory=dict)  # A phrase and its replacement, which can be empty.
    remove: tuple[str, ...] = ()


class SynonymChange(Section, frozen=True):
    add: tuple[tuple[str, ...], ...] = ()  # A set that shares a word with a bundled set extends that set.
    remove: tuple[str, ...] = ()


class Words(Section, frozen=True):
    glossary: tuple[str, ...] = ()
    lists: dict[str, ListChange] = msgspec.field(default_factory=dict)  # By rule id.
    synonyms: SynonymChange = SynonymChange()
    approved: tuple[str, ...] | None = None
    unapproved: dict[str, str] | None = None  # Replaces the bundled list: a word and its alternative.
