"""Reads reStructuredText.

docutils gives no offsets and drops the body of each directive that it does not know, so this package reads the text.
"""
