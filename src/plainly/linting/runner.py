"""The findings of many sources."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from plainly.errors import PlainlyError
from plainly.linting.cache import Cache
from plainly.linting.early_start import FORKS, cores, end_early_host, take_early_host
from plainly.linting.task import Result, Task, perform
from plainly.oracle.finding import Finding
from plainly.oracle.language.pipeline import is_loaded
from plainly.project.source import Source

if TYPE_CHECKING:
    from plainly.linting.model_host import ModelHost

Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]
"""Takes the number of texts to lint, and gives a function to call after each."""

_CHARACTERS_FOR_EACH_WORKER = 30_000 if FORKS else 200_000  # With less, its start takes longer than its work.
_Outcome = Result | PlainlyError


class Linted(NamedTuple):
    source: Source
    findings: list[Finding]  # Only the new ones, if the source has a baseline or an earlier version.
    old: int  # How many others there are.
    words: int
    skipped_paragraphs: dict[str, int]


def no_progress(_: int) -> AbstractContextManager[Callable[[], object]]:
    return nullcontext(lambda: None)


def lint_sources(
    sources: Sequence[Source],
    errors: list[str],
    *,
    use_cache: bool = True,
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> list[Linted]:
    """The results in the order of `sources`. A source that cannot be linted adds to `errors` and has no result."""

    def outcomes(texts: list[tuple[Source, str]]) -> Iterator[_Outcome]:
        tasks = [Task(text, source.name, source.kind, source.settings) for source, text in texts]
        return iter(_outcomes(tasks, cache, processes, progress))

    cache = Cache() if use_cache else None
    done: list[tuple[Source, Result]] = []
    with _Processes(jobs or cores()) as processes:
        for source, outcome in zip(sources, outcomes([(source, source.text) for source in sources]), strict=True):
            if isinstance(outcome, PlainlyError):
                errors.append(str(outcome))
            else:
                done.append((source, outcome))
        # Only a text with findings needs its earlier versions.
        earlier = outcomes([(source, text) for source, result in done if result.findings for text in source.earlier])

    linted = []
    for source, (findings, words, skipped) in done:
        versions = [next(earlier) for _ in source.earlier if findings]
        # A version that cannot be linted excuses nothing.
        new = source.new_findings(findings, [version.findings for version in versions if isinstance(version, Result)])
        linted.append(Linted(source, new, len(findings) - len(new), words, skipped))
    return linted


def _outcomes(tasks: list[Task], cache: Cache | None, processes: "_Processes", progress: Progress) -> list[_Outcome]:
    tasks, failures = _with_alerts(tasks)
    outcomes: dict[int, _Outcome] = {
        index: result for index, task in enumerate(tasks) if cache and (result := cache.get(task))
    }
    outcomes |= failures
    if missing := [index for index in range(len(tasks)) if index not in outcomes]:
        # The workers start before the progress bar, because a process with threads must not fork.
        with processes.start([tasks[index] for index in missing]) as finished, progress(len(missing)) as advance:
            for position, outcome in finished:
                outcomes[missing[position]] = outcome
                if cache and isinstance(outcome, Result):
                    cache.put(tasks[missing[position]], outcome)
                advance()
        if cache:
            cache.trim()
    return [outcomes[index] for index in range(len(tasks))]


def _with_alerts(tasks: list[Task]) -> tuple[list[Task], dict[int, PlainlyError]]:
    """Vale runs each time, because the cache does not know its styles."""
    texts = {index: (task.text, target) for index, task in enumerate(tasks) if (target := task.settings.vale.target)}
    if not texts:
        return tasks, {}
    from plainly.oracle.vale.program import alerts_in_each

    tasks, failures = list(tasks), {}
    for index, result in zip(texts, alerts_in_each(list(texts.values())), strict=True):
        if isinstance(result, PlainlyError):
            failures[index] = result
        else:
            tasks[index] = tasks[index]._replace(alerts=result)
    return tasks, failures


class _Processes(ExitStack):
    """Chooses where tasks run. The model that it starts serves each later round of the same run."""

    def __init__(self, jobs: int) -> None:
        super().__init__()
        self._jobs = jobs
        self._host: ModelHost | None = None

    def start(self, tasks: list[Task]) -> AbstractContextManager[Iterator[tuple[int, _Outcome]]]:
        count = min(self._jobs, len(tasks), sum(len(task.text) for task in tasks) // _CHARACTERS_FOR_EACH_WORKER)
        if count >= 2 and FORKS and not self._host and not is_loaded():
            from plainly.linting import model_host

            self._host = self.enter_context(take_early_host() or model_host.ModelHost(count))
        end_early_host()
        if count < 2 and not self._host:
            return nullcontext(enumerate(map(perform, tasks)))
        from plainly.linting.workers import in_workers

        if self._host:
            count = min(max(count, 1), self._host.count)
        return in_workers(tasks, count, forks=FORKS, host=self._host)
