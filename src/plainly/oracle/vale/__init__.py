"""Vale as a second oracle: the real program runs, and its alerts become findings."""
