"""The files of a project: which ones count, what git knows of them, and which findings in them are new."""
