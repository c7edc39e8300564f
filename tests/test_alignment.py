from hypothesis import given
from hypothesis import strategies as st

from plainly.alignment import Alignment

items = st.lists(st.integers(0, 200).map(lambda number: str(number if number % 3 else 0)), min_size=60, max_size=200)


@given(items, items)
def test_the_operations_turn_the_old_sequence_into_the_new_one(old, new):
    built, reached = [], 0
    for operation, old_start, old_end, new_start, new_end in Alignment(old, new).get_opcodes():
        assert old_start == reached
        built += old[old_start:old_end] if operation == "equal" else new[new_start:new_end]
        reached = old_end
    assert (built, reached) == (new, len(old))


def changes(old, new):
    return [(old[a:b], new[c:d]) for operation, a, b, c, d in Alignment(old, new).get_opcodes() if operation != "equal"]


def test_a_long_text_shows_only_its_changes():
    old = [line for number in range(500) for line in (f"line {number}", "")]
    new = ["first", *old[:400], *old[402:900], "last", *old[901:]]
    assert changes(old, new) == [([], ["first"]), (["line 200", ""], []), (["line 450"], ["last"])]


def test_lines_that_all_repeat_still_pair_up():
    assert changes(["a", "", "b", ""] * 200, ["c", "", "b", ""] * 200) == [(["a"], ["c"])] * 200
