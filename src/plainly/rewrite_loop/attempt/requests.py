"""Turns open passages into requests for a model."""

from collections.abc import Iterator
from pathlib import PurePath

from plainly.batching import in_batches
from plainly.prompts import render
from plainly.rewrite_loop.attempt.excerpts import excerpt_of
from plainly.rewrite_loop.attempt.hints import hints_for
from plainly.rewrite_loop.attempt.page import Page
from plainly.rewrite_loop.attempt.tasks import Task, tag_suffix, tasks_of, with_remarks
from plainly.rewrite_loop.referee.state import State
from plainly.writer_protocol import Request

_MOST_CHARACTERS = 8000  # Of passage text in one request, so that the answer stays far below any output limit.


def build_requests(state: State) -> list[Request]:
    if not state.open_passages:
        return []
    return list(_for_a_small_model(state) if state.settings.rewrite.small_model else _with_the_page(state))


def _with_the_page(state: State) -> Iterator[Request]:
    system, page = render("writer_system.j2", settings=state.settings), Page(state)
    for batch in _batches(tasks_of(state), state.settings.rewrite.passages_per_request):
        passages = {task.passage.id: task.passage.text for task in batch}
        parts = page.around(with_remarks(batch))
        values = {"parts": parts, "name": PurePath(state.path).name, "ids": list(passages)}
        texts = (part if isinstance(part, str) else part.all_text for part in parts)
        yield Request(system, render("writer_request.j2", suffix=tag_suffix(texts), **values), passages)


def _for_a_small_model(state: State) -> Iterator[Request]:
    system, hints = render("small_system.j2", settings=state.settings), hints_for(state)
    for passage in state.open_passages:
        excerpt, suffix = excerpt_of(passage, state), tag_suffix([passage.text, *passage.refusal])
        prompt = render("small_request.j2", excerpt=excerpt, hints=hints, suffix=suffix)
        yield Request(system, prompt, {passage.id: excerpt.text})


def _batches(tasks: list[Task], most: int) -> Iterator[list[Task]]:
    return in_batches(tasks, lambda task: len(task.passage.source), most=most, room=_MOST_CHARACTERS)
