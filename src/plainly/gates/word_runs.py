"""Compares texts by their words, so that line breaks, comment marks and the marks of a list make no difference."""

import re
import unicodedata
from collections.abc import Sequence
from zlib import crc32

# A move changes the target of a link.
LINK_TARGET = re.compile(r"\]\([^()\s]*+\)|<[^<>\s]*+>`_+")
# These marks can be the fault of a sentence, so they count. `\n` is a line end in a string or in JSON.
_WORD = re.compile(rf"{LINK_TARGET.pattern}|\\n|(\w+|[;.!?]|\*+(?=\w))")
_RUN = 3


def words_of(text: str) -> list[str]:
    return list(filter(None, _WORD.findall(unicodedata.normalize("NFC", text).casefold())))


def checksum(words: str) -> int:
    """A session keeps this in place of the text."""
    return crc32(words.encode(errors="replace"))


def run_checksums(words: Sequence[str]) -> list[int]:
    """One for each three words in a row."""
    return [checksum(" ".join(words[start : start + _RUN])) for start in range(max(len(words) - _RUN + 1, 1))]
