"""Text in, findings out. The same text and settings always give the same findings."""
