"""The unit of work that a worker does and the cache remembers."""

from typing import TYPE_CHECKING, NamedTuple

from plainly.errors import PlainlyError
from plainly.oracle.finding import Finding
from plainly.settings import Settings

if TYPE_CHECKING:
    from plainly.oracle.document import Document
    from plainly.oracle.vale.program import Alerts


class Task(NamedTuple):
    text: str
    name: str
    kind: str | None
    settings: Settings
    alerts: "Alerts | None" = None


class Result(NamedTuple):
    findings: list[Finding]
    words: int
    skipped_paragraphs: dict[str, int]


def read(task: Task) -> "Document":
    from plainly.oracle.document import read_document

    return read_document(task.text, task.name, task.kind, task.settings.parts_to_read)


def perform(task: Task, document: "Document | None" = None) -> Result | PlainlyError:
    """A text that cannot be linted gives its error as a value, because the other texts still run."""
    # A run that the cache answers in full must not pay for these imports.
    from plainly.oracle.engine import judge
    from plainly.oracle.language.pipeline import ModelError

    try:
        report = judge(document or read(task), task.settings, alerts=task.alerts)
    except ModelError:
        raise
    except PlainlyError as error:
        return error
    return Result(report.findings, report.document.word_count, report.document.skipped)
