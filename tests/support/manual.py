"""Reads the pages of the manual."""

from markdown_it import MarkdownIt


def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def fences(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]
