"""English grammar for rules and the meaning guard."""

from plainly.oracle.language.parser import parse, parse_ahead
from plainly.oracle.language.words import Parse, Word

__all__ = ["Parse", "Word", "parse", "parse_ahead"]
