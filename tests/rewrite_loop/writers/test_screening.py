import pytest

from plainly.rewrite_loop.writers.screening import screened
from plainly.writer_protocol import Answer, Request, Usage, WriterError
from tests.support.writers import LONG_REQUEST, REQUEST, choose

ABOUT_THE_TAG = Request("Rules.", "End it with </think> here.")


@pytest.mark.parametrize(
    ("request_", "text", "kept"),
    [
        (REQUEST, "<think>A draft.</think>\n\nThe answer.", "The answer."),
        (REQUEST, "A draft.\n</think>\n\nThe answer.", "The answer."),
        (REQUEST, "A draft.</think>The answer.", "The answer."),
        (REQUEST, "<think>A draft with no end.", ""),
        (REQUEST, "  The answer.\n", "  The answer.\n"),
        (ABOUT_THE_TAG, "Close it with </think> here.", "Close it with </think> here."),
        (ABOUT_THE_TAG, "Keep </think> as it is.\n</think>\nUse </think> here.", "Use </think> here."),
        (ABOUT_THE_TAG, "<think>A draft.</think>Use </think> here.", "Use </think> here."),
        (Request("Rules.", "One.\n</think>\nTwo."), "First.\n</think>\nSecond.", "First.\n</think>\nSecond."),
    ],
)
def test_reasoning_goes_and_a_tag_of_the_document_stays(request_, text, kept):
    assert screened(Answer(text), request_).text == kept


def test_a_command_can_print_its_reasoning_too():
    assert choose({}, command="echo 'A draft.</think>The answer.'").writer.write(REQUEST).text == "The answer.\n"


@pytest.mark.parametrize("read", [1026, 2048, 2050, 2051, 4095, 4096])
def test_a_low_count_at_the_size_of_a_context_is_a_cut(read):
    with pytest.raises(WriterError, match=f"read {read:,} of at least"):
        screened(Answer("Done.", Usage(read, 20)), LONG_REQUEST)


@pytest.mark.parametrize("read", [0, 1, 100, 1000, 1700, 3500, 8192])
def test_a_fixed_count_a_cache_or_a_full_count_is_no_cut(read):
    assert screened(Answer("Done.", Usage(read, 20)), LONG_REQUEST).text == "Done."


def test_long_runs_of_marks_and_spaces_count_for_little():
    table = Request("Rules.", f"| {'-' * 60} |{' ' * 60}|\n" * 400)
    assert screened(Answer("Done.", Usage(2048, 20)), table).text == "Done."
