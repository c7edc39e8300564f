"""Tells the author's own English prose from the other text that a format cannot know by its markup."""
