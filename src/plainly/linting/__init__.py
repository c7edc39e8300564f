"""Lints the many texts of a run: from the cache where it can, and on all cores where that pays.

`early_start` runs before all else, so this module imports nothing.
"""
