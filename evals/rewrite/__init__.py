"""Compares several ways to make the same drafts plain."""
