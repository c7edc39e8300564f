"""A writer with no model. It shows how much of a small model's result is the work of the hints."""

import re

from plainly.writer_protocol import Answer, Request, Usage

_HINT = re.compile(r'- Change "(.+" to ".*)"\.')
_BETWEEN = '" to "'


class HintWriter:
    """It applies the hints of a request, and ignores each other finding and each refusal."""

    def write(self, request: Request) -> Answer:
        [(key, text)] = request.passages.items()  # A request for a small model has one passage.
        own_lines = text.split("\n")
        for line in request.prompt.split("\n"):
            if line not in own_lines and (hint := _HINT.fullmatch(line)):
                text = _apply(hint[1], text)
        return Answer(f'<rewrite id="{key}">{text}</rewrite>', Usage(cost=0))


def _apply(hint: str, text: str) -> str:
    """The old words can hold quotation marks too, so the longest ones that the text has count."""
    parts = hint.split(_BETWEEN)
    for cut in range(len(parts) - 1, 0, -1):
        old, new = _BETWEEN.join(parts[:cut]), _BETWEEN.join(parts[cut:])
        if found := re.search(_whole_words(old), text):
            return text[: found.start()] + new + text[found.end() :]
    return text


def _whole_words(words: str) -> str:
    """Neither end can lie inside a word: "may" is no part of "dismay"."""
    edge = r"(?!(?<=\w)\w)"
    return edge + r"\s+".join(map(re.escape, re.split(r"\s+", words))) + edge
