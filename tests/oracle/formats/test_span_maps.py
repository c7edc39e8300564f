"""Properties that hold for any text, in each format that has markup of its own."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly.oracle.prose import ATOM
from plainly.oracle.sentence import sentences_of
from tests.support.outlines import outline

FRAGMENTS = [
    *["word", "It's", "a.", "B;", "é", "e\u0301", "🚀", "https://a.b/c", "a_b", "./a", "&amp;", "&#39;"],
    *"\xa0\u200b\x00\x0c\\\"'()|#%:!=-*_`[]$<>{}",
    *["**", "~~", "```", "![", "](a)", "[^a]", "[^a]:", "[a]:", "[!NOTE]", "$$", "\\(", "\\)", "---", "+++", "==="],
    *[":::", ":::{note}", "```{note}", ":a:", "<p>", "</p>", "<b>", "</b>", "<A>", "</A>", "<A/>", "<br>", "<pre>"],
    *["</pre>", "<table>", "</table>", "<!--", "-->", "{{", "}}", "{%", "%}", "{/*", "*/}", "{:a}"],
    *[" ", " ", "  ", "    ", "\t", "\n", "\n", "\n", "\n\n", "\n> ", "\n- ", "\n1. ", "\n: ", "\n|-|\n", "\n```\n"],
    *["!!! a\n", "- [ ] ", "import a from 'b'", "$ a", "{% raw %}", "{% endraw %}", "A-by: b", "plainly-disable a"],
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)
kinds = pytest.mark.parametrize("kind", ["markdown", "mdx", "html", "text", "commit-message", "stored-message"])


@kinds
@settings(max_examples=200)
@given(texts)
def test_spans_are_in_order_and_point_at_their_source(kind, text):
    result = outline(text, kind)
    assert all(first.span.end <= second.span.start for first, second in pairwise(result.blocks))
    assert all(0 <= landmark.start <= len(text) for landmark in result.landmarks)
    for block in result.blocks:
        spans = [block.prose.span(index, index + 1) for index in range(len(block.prose.text))]
        assert all(block.span.contains(span) and span.start < span.end for span in spans)
        assert all(first == second or first.end <= second.start for first, second in pairwise(spans))
        for character, span in zip(block.prose.text, spans, strict=True):
            if span.end - span.start == 1 and character not in (" ", ATOM):
                assert span.of(text) == character
        assert all(block.span.contains(mark.opener) and block.span.contains(mark.closer) for mark in block.marks)
        assert all(block.span.contains(sentence.span()) for sentence in sentences_of(block, text))


@kinds
@given(texts)
def test_crlf_and_a_byte_order_mark_change_only_the_offsets(kind, text):
    def view(source):
        return [
            (block.prose.text, block.span.of(source).replace("\r", ""), block.role, block.room, block.prefix)
            for block in outline(source, kind).blocks
        ]

    assert view("\ufeff" + text.replace("\n", "\r\n")) == view(text)
