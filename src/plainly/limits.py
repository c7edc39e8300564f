"""The bounds on input. Each is far above real use, and input past one is refused at once."""

from plainly.errors import PlainlyError

MAX_FILE_BYTES = 10_000_000
MAX_NOTEBOOK_BYTES = 100_000_000  # Nearly all of a large notebook is images, which no rule reads.
MAX_BASELINE_BYTES = 200_000_000  # About a million findings.
MAX_SENTENCE_CHARACTERS = 20_000
MAX_MARKS_IN_A_ROW = 1000  # The tokenizer takes quadratic time to cut such a run off a word.
MAX_NESTING = 100
MAX_PARSER_PASSES = 1000


def too_deep(path: str, line: int) -> PlainlyError:
    return PlainlyError(
        f"{path}:{line}: the nesting of lists, quotes and other blocks is over the limit of {MAX_NESTING} levels. "
        "If this is data, put it in a code block or exclude the file."
    )
