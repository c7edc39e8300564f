"""The files of a project: which ones count, which findings in them are new, and how to lint many at once."""
