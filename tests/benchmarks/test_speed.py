from benchmarks.speed import Row, copies, mark_sentences
from benchmarks.timing import Timing


def test_no_two_copies_share_a_sentence_and_code_stays():
    text = "Run `a.b`. It isn't **on**!\n\n- one item\n\n```\nx = y.\n```\n"
    assert copies([mark_sentences(text)], 2) == [
        f"Run {word} `a.b`. It isn't **on {word}**!\n\n- one item {word}\n\n```\nx = y.\n```\n" for word in ("v0", "v1")
    ]


def test_a_case_can_miss_on_time_or_on_memory():
    cases = [(3.9, 200), (4.1, 200), (3.9, 700)]
    rows = [Row("case", Timing(1, 1, megabytes, b""), "Vale", ratio, 4) for ratio, megabytes in cases]
    assert [row.cells()[-1] for row in rows] == ["yes", "NO", "NO"]
