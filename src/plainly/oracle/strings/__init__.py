"""Prose that stands in the strings of a data file: a notebook, an API description, or front matter."""
