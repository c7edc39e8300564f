"""Completion scripts. They hold all the words, so a press of Tab does not start Python."""
