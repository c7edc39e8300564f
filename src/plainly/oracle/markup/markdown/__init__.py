"""Reads Markdown and MDX with markdown-it-py."""
