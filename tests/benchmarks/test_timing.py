import sys

import pytest

from benchmarks.timing import Command, time_in_turns, time_once
from plainly.errors import PlainlyError


def python(code, **options):
    return Command([sys.executable, "-S", "-c", code], **options)


def test_commands_take_turns_after_a_warm_up():
    order = []
    commands = {
        name: python("print(input())", stdin=name.encode(), prepare=lambda n=name: order.append(n)) for name in "ab"
    }
    timings = time_in_turns(commands, rounds=2)
    assert order == list("ababab")
    assert {name: timing.output for name, timing in timings.items()} == {"a": b"a\n", "b": b"b\n"}


def test_a_crash_is_not_a_result():
    with pytest.raises(PlainlyError, match="exit code 1: broken"):
        time_once(python("import sys; sys.exit('broken')"))
