"""Compares the text of a real coding agent with the gates off, with the rules alone, on and strict."""
