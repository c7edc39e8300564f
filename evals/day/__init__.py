"""Replays the working day of a coding agent through the gates, and counts what they get wrong and what they cost."""
