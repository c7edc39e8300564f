"""What `init` and `install` say about the two profiles for documents."""

from dataclasses import replace
from pathlib import Path

from plainly.cli.output.messages import counted
from plainly.config import load_config
from plainly.errors import PlainlyError

_SENTENCES = {
    "docs": "holds text to Simplified Technical English, with short sentences, simple tenses and no contractions.",
    "plain": "blocks only what any editor marks, such as a very long sentence or a habit of model-written prose.",
}
_MOST_CHARACTERS = 400_000  # A question must not wait for the lint of a large repository.


def offer_lines() -> list[str]:
    return [f"The profile `{name}` {sentence}" for name, sentence in _SENTENCES.items()]


def error_counts(folder: Path) -> str:
    """How many errors each profile gives in a project. Empty if it has no prose."""
    from plainly.cli.output.progress import lint_progress
    from plainly.linting.runner import lint_sources
    from plainly.project.collection import Scope, collect

    try:
        sources = collect(Scope([str(folder)], baseline=False), load_config).sources
        size = sum(len(source.text) for source in sources)
        sample = sources[:: size // _MOST_CHARACTERS + 1]
        counts = []
        for name in _SENTENCES:
            config = load_config(folder, flags={"profile": name})
            files = [replace(source, settings=config.for_path(Path(source.name))) for source in sample]
            findings = (one for file in lint_sources(files, [], progress=lint_progress) for one in file.findings)
            counts.append(f"`{name}` gives {counted(sum(one.severity == 'error' for one in findings), 'error')}")
    except PlainlyError as error:
        return f"plainly cannot count the errors of this project: {error}"
    scope = f"this project's {counted(len(sources), 'file')}"
    if len(sample) < len(sources):
        scope = f"a sample of {len(sample):,} of {scope}"
    return f"In {scope}, {' and '.join(counts)}." if sources else ""
