"""The bounds on input. Each is far above real use, and input past one is refused at once."""

MAX_FILE_BYTES = 10_000_000
MAX_SENTENCE_CHARACTERS = 20_000
MAX_NESTING = 100
