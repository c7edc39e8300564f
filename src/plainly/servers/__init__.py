"""The processes that stay in memory and answer requests."""
