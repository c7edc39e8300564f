import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygls.workspace import PositionCodec

from plainly.oracle.finding import apply_edits
from plainly.servers.lsp.positions import Positions, edits_between

texts = st.lists(st.sampled_from(["job", " ", "é", "😀", "\n", "\r\n", "\r", "\f", "\u2028", "."])).map("".join)


def cuts_a_line_end(text, offset):
    return offset and text[offset - 1 : offset + 1] == "\r\n"


@pytest.mark.parametrize(("encoding", "unit"), [("utf-8", 1), ("utf-16", 2), ("utf-32", 4)])
@given(texts)
def test_each_offset_has_its_position_and_comes_back(encoding, unit, text):
    positions = Positions(text, PositionCodec(encoding))
    for offset in (offset for offset in range(len(text) + 1) if not cuts_a_line_end(text, offset)):
        *above, own = text[:offset].replace("\r\n", "\n").replace("\r", "\n").split("\n")
        position = positions.position(offset)
        size = len(own.encode(encoding if unit == 1 else f"{encoding}-le"))
        assert (position.line, position.character, positions.offset(position)) == (len(above), size // unit, offset)


@given(texts, texts)
def test_the_edits_give_the_new_text(old, new):
    edits = list(edits_between(old, new))
    assert apply_edits(old, edits) == new
    assert not any(cuts_a_line_end(old, offset) for edit in edits for offset in edit.span)


def test_an_edit_holds_only_the_changed_words():
    old = "One.\nThe job can't stop.\nTwo.\nIt isn't late.\n"
    edits = edits_between(old, old.replace("can't", "cannot").replace("isn't", "is not"))
    assert [(span.of(old), text) for span, text in edits] == [("can't", "cannot"), ("isn't", "is not")]
