"""What the main process does while the model loads. The workers inherit all of it, with each imported module."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from plainly.errors import PlainlyError
from plainly.linting.task import Task, read

if TYPE_CHECKING:
    from plainly.linting.model_host import ModelHost
    from plainly.oracle.document import Document
    from plainly.oracle.rule import Rule

_SAMPLE_CHARACTERS = 30_000  # If these need no parse, there may be no load to wait for.
_MOST_CHARACTERS = 100_000  # A longer text could still be in work long after the load.


def read_ahead(shortest_first: Iterable[tuple[int, Task]], host: "ModelHost") -> "dict[int, Document]":
    """The documents that there was time for. The load starts with the first sentence that needs a parse."""
    documents = {}
    is_loading, characters = False, 0
    for index, task in shortest_first:
        if host.is_ready or len(task.text) > _MOST_CHARACTERS or (characters > _SAMPLE_CHARACTERS and not is_loading):
            break
        characters += len(task.text)
        with suppress(PlainlyError):  # The worker reports it.
            documents[index] = read(task)
        if not is_loading and index in documents and _needs_parse(documents[index], task):
            is_loading = True
            host.start_loading()
            _build_word_lists(task)
    return documents


def _needs_parse(document: "Document", task: Task) -> bool:
    triggers = [rule.trigger for rule in _rules(task) if rule.parses and rule.trigger]
    sentences = document.narrowed(task.settings.check).sentences
    return any(trigger(sentence.text) for sentence in sentences for trigger in triggers)


def _build_word_lists(task: Task) -> None:
    for rule in _rules(task):
        if rule.phrases:
            rule.phrases.matcher(task.settings.words)


def _rules(task: Task) -> "list[Rule]":
    from plainly.oracle.rule_set import RuleSet

    try:
        return [rule for rule, _ in RuleSet.of(task.settings).active()]
    except PlainlyError:  # The worker reports it.
        return []
