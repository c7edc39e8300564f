"""Applies the edits that rules propose."""

from plainly.normalizer.fixer import Choice, Fixed, every_finding, normalize

__all__ = ["Choice", "Fixed", "every_finding", "normalize"]
