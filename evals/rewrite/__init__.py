"""Compares four ways to make the same drafts plain."""
