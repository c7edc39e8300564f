"""How much of what a profile blocks is useful, and how much slop it finds."""
