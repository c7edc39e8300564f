"""Applies the edits that rules propose."""

from plainly.normalizer.fixer import Fixed, normalize

__all__ = ["Fixed", "normalize"]
