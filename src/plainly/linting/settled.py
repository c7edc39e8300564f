"""In an old repository, most files have only old findings. The cache of lint knows that at once."""

from collections.abc import Iterable

from plainly.linting.runner import Progress, lint_sources, no_progress
from plainly.project.collection import Collected, Skipped


def skip_settled_files(
    collected: Collected,
    paths: Iterable[str],
    progress: Progress = no_progress,
    *,
    jobs: int | None = None,
    use_cache: bool = True,
) -> None:
    """A file that `paths` names stays in. So does one that cannot be linted, so that the caller reports it."""
    named = set(paths)
    with_past = [
        one for one in collected.sources if one.path and one.name not in named and (one.earlier or one.baseline)
    ]
    settled = [
        file.source
        for file in lint_sources(with_past, [], use_cache=use_cache, jobs=jobs, progress=progress)
        if not file.findings
    ]
    collected.skipped += [Skipped(source.name, "no new findings") for source in settled]
    done = set(settled)
    collected.sources = [source for source in collected.sources if source not in done]
