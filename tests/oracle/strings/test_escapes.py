"""For any text in any string, the real reader sees the text that plainly decodes and the edit that it writes."""

import json
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly.oracle.document import strings_of
from plainly.oracle.finding import Edit, apply_edits
from plainly.oracle.source import Span
from plainly.oracle.strings.spelling import Spelling
from plainly.settings.prose import Check
from tests.support.data_files import HOLDERS

PIECES = [*"ab\xa0é😀’\u2028\x7f\\,':#-[}&*", "it's", '"b"', "\\n", "\\u0041", "</i>", '",', "''"]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
GAPS = st.sampled_from([" ", " ", " ", "  ", "\n", "\n\n", "\n  ", "\t"])
TEXTS = st.lists(st.tuples(WORDS, GAPS).map("".join), max_size=25).map(lambda parts: "A " + "".join(parts) + "end")


def decoded(holder, source):
    strings = strings_of(source, holder.name, None, Check())
    (place,) = [place for one, place in zip(strings.strings, strings.places, strict=True) if one.is_prose]
    return strings, place


def words_in(text):
    return re.findall(r"[^ \t\r\n]+", text)


@pytest.mark.parametrize("style", HOLDERS)
@settings(max_examples=30)
@given(text=TEXTS, new=WORDS, data=st.data())
def test_an_edit_changes_one_word_and_no_other_value_or_byte(style, text, new, data):
    holder = HOLDERS[style]
    if holder.name == "a.yaml" and style != "double":  # Raw, this one ends a line in YAML 1.1 alone.
        text, new = (one.replace("\u2028", "b") for one in (text, new))
    strings, place = decoded(holder, source := holder.write(text))
    is_escaped = strings.string_at(place).style in ("json", "double")
    assert (place.of(strings.text) == text) if is_escaped else (words_in(place.of(strings.text)) == words_in(text))

    words = list(re.compile(r"[^ \t\r\n]+").finditer(strings.text, *place))
    index = data.draw(st.integers(1, len(words) - 1))
    new = new if is_escaped else new.replace("\x7f", "b")
    edit = strings.written(Edit(Span(*words[index].span()), f"a{new}"))
    if edit is None:
        assert strings.string_at(place).style in ("plain", "flow") and re.search(r"[:,\[}]", new)
        return
    old = list(re.finditer(r"[^ \t\r\n]+", text))[index]
    assert holder.text_in(apply_edits(source, [edit])) == text[: old.start()] + f"a{new}" + text[old.end() :]


@pytest.mark.parametrize("style", ["notebook", "notebook on one line", "notebook with strings", "json", "double"])
@settings(max_examples=30)
@given(text=TEXTS, new=TEXTS)
def test_a_whole_new_text_arrives_and_the_same_text_keeps_each_byte(style, text, new):
    holder = HOLDERS[style]
    strings, place = decoded(holder, source := holder.write(text))
    assert holder.text_in(apply_edits(source, [strings.written(Edit(place, new))])) == new
    assert apply_edits(source, [strings.written(Edit(place, text))]) == source


def test_a_new_line_of_a_cell_is_a_new_item_as_jupyter_writes_it():
    holder = HOLDERS["notebook"]
    for old in ("One.", "One.\nTwo."):
        strings, place = decoded(holder, source := holder.write(old))
        assert apply_edits(source, [strings.written(Edit(place, "A.\n\nB."))]) == holder.write("A.\n\nB.")


def test_a_moved_character_keeps_its_escape():
    holder = HOLDERS["json"]
    strings, place = decoded(holder, source := holder.write("é and/or b"))
    assert apply_edits(source, [strings.written(Edit(place, "b/é"))]) == holder.write("b/é")


@pytest.mark.parametrize("escape", ["\\ud83d\\ude00", "\\U0001F600", "\\x41", "\\_", "\\/", "\\\n   \\ ", " \n\n\n "])
def test_each_escape_of_yaml(escape):
    expected = json.loads(json.dumps(yaml.safe_load(f'"a{escape}b"')))  # That joins a surrogate pair.
    assert Spelling("double").read(f"a{escape}b") == expected
