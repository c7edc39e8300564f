"""Turns open passages into requests for a model, and its answers into candidates."""

import re
from collections.abc import Iterator
from itertools import count

from plainly.prompts import render
from plainly.rewrite_loop.attempt.excerpts import Excerpt, excerpt_of
from plainly.rewrite_loop.attempt.hints import Hints, hints_for
from plainly.rewrite_loop.referee.state import Passage, State
from plainly.writer_protocol import Request

_MOST_CHARACTERS = 8000  # Of passage text in one request, so that the answer stays far below any output limit.
_OPENING_TAG = re.compile(r"<(rewrite(?:-\d+)?)\s+id\s*=\s*[\"']?(\w+)[\"']?\s*>")
_PASSAGE_TAGS = re.compile(r'\A<passage id="\w+">|</passage>\Z')
_OUR_TAGS = re.compile(r"</?(?:rewrite|passage|context)(?:-(\d+))?\b")


def build_requests(state: State) -> list[Request]:
    system = render("writer_system.j2", settings=state.settings)
    hints = hints_for(state)
    batches = [[excerpt_of(passage, state) for passage in batch] for batch in _batches(state)]
    return [Request(system, _prompt(batch, hints), {one.passage.id: one.text for one in batch}) for batch in batches]


def read_answer(request: Request, answer_text: str) -> dict[str, str]:
    """The candidate for each passage that the answer has. Text outside the tags is chatter, and it is dropped."""
    candidates, position = {}, 0
    while opening := _OPENING_TAG.search(answer_text, position):
        position = answer_text.find(f"</{opening[1]}>", opening.end())
        if position < 0:
            break
        if opening[2] in request.passages:
            candidates[opening[2]] = answer_text[opening.end() : position].strip()
    # Small models often use no tag, or that of the request. With one passage the answer is still clear.
    bare = _PASSAGE_TAGS.sub("", answer_text.strip()).strip()
    if len(request.passages) == 1 and bare and not _OUR_TAGS.search(bare):
        return dict.fromkeys(request.passages, bare)
    return candidates


def _batches(state: State) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    size, most = 0, 1 if state.settings.rewrite.small_model else state.settings.rewrite.passages_per_request
    for passage in state.open_passages:
        if batch and (len(batch) == most or size + len(passage.source) > _MOST_CHARACTERS):
            yield batch
            batch, size = [], 0
        batch.append(passage)
        size += len(passage.source)
    if batch:
        yield batch


def _prompt(batch: list[Excerpt], hints: Hints) -> str:
    passages = [one.passage for one in batch]
    # A text that holds our tags gets tags with a number that it does not hold, so it cannot close its own frame.
    taken = set(_OUR_TAGS.findall(" ".join(f"{one.text} {one.context} {' '.join(one.refusal)}" for one in passages)))
    suffix = f"-{next(number for number in count(2) if str(number) not in taken)}" if taken else ""
    return render("writer_request.j2", batch=batch, hints=hints, suffix=suffix)
