"""From the arguments of a tool to its texts, each with the settings of this moment."""

from collections.abc import Iterable, Mapping, Sized
from pathlib import Path

from plainly.config import Config
from plainly.errors import PlainlyError
from plainly.linting.settled import skip_settled_files
from plainly.oracle.finding import Finding
from plainly.oracle.formats import resolve_format
from plainly.project.collection import STDIN, Collected, Scope, collect
from plainly.servers.mcp.arguments import CheckedTexts, Texts
from plainly.servers.mcp.project import Project
from plainly.servers.mcp.tool import Call, Json

# A process with threads must not fork, so no worker processes share the work.
JOBS = 1


def collect_texts(
    arguments: Texts, call: Call, flags: Mapping[str, object] | None = None, *, only_unsettled: bool = False
) -> Collected:
    """`flags` are settings by dotted key. `only_unsettled` drops each file of a folder that has only old findings."""
    project = call.project
    scope = _scope(arguments, project)
    selection = {"select": arguments.select or None} if isinstance(arguments, CheckedTexts) else {}
    collected = collect(
        scope, lambda folder: config_of(project, folder, arguments.profile, {**selection, **(flags or {})})
    )
    if any(source.settings.vale.target for source in collected.sources):
        from plainly.oracle.vale.conflicts import forget_styles

        forget_styles()
    named = [one for one in collected.skipped if one.path in (*scope.paths, scope.stdin_filename)]
    if named and not collected.sources and not collected.errors:  # It must not look like a clean result.
        raise PlainlyError(f"{named[0].path}: plainly skips this file ({named[0].reason}).")
    if only_unsettled:
        skip_settled_files(collected, scope.paths, call.progress, jobs=JOBS, use_cache=project.can_use_cache)
    return collected


def config_of(project: Project, folder: Path, profile: str, flags: Mapping[str, object]) -> Config:
    config = project.load(folder, flags)
    if not profile:
        return config
    # The choice of a profile must not be a way to start Vale.
    return project.load(folder, {**flags, "profile": profile, "vale.enabled": config.settings.vale.enabled})


def checked_kind(kind: str | None) -> str | None:
    return resolve_format("", kind).kind if kind else None


def require_results(results: Sized, errors: list[str]) -> None:
    """If each file failed, so did the call."""
    if errors and not results:
        raise PlainlyError("\n".join(errors))


def notes_on(collected: Collected, findings: Iterable[Finding], *own: str) -> Json:
    """What the commands say on standard error, which an agent does not see."""
    notes = [*own, *collected.config.notes, *(finding.conflict for finding in findings)]
    return {"notes": said} if (said := list(dict.fromkeys(filter(None, notes)))) else {}


def _scope(arguments: Texts, project: Project) -> Scope:
    kind, baseline = checked_kind(arguments.kind), arguments.baseline
    if arguments.text is None or (arguments.paths and not arguments.text):
        if arguments.filename:
            raise PlainlyError('"filename" names the argument "text". To read a file, give it in "paths".')
        if "\0" in arguments.since:
            raise PlainlyError(f"{arguments.since!r} is not a git name.")
        paths = [project.existing(path) for path in arguments.paths or ["."]]
        return Scope(paths, kind, diff=arguments.since or None, baseline=baseline)
    if arguments.paths or arguments.since:
        raise PlainlyError('"text" is in no file, so it cannot go with "paths" or "since". Give one of them.')
    filename = project.place_of(arguments.filename) if arguments.filename else None
    return Scope([STDIN], kind, filename, baseline=baseline, text=arguments.text)
