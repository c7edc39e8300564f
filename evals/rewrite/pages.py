"""Writes stored trials as the folders of pages that the blind reading takes."""

import hashlib
import re
from collections import Counter
from pathlib import Path

from evals.arms.trials import Experiment
from plainly.errors import PlainlyError
from plainly.files import write_text

_LONGEST_STEM = 80


def write_pages(experiment: Experiment, out: Path) -> list[Path]:
    """It gives the new folders: that of the drafts, then one for each arm."""
    texts = {out / "original": [trial.source.text for trial in next(iter(experiment.arms.values()))]}
    texts |= {out / arm: [trial.result.text for trial in trials] for arm, trials in experiment.arms.items()}
    if taken := next((folder for folder in texts if folder.exists()), None):
        raise PlainlyError(f"{taken} exists, and old pages must not mix with new ones. Delete it, or change --out.")
    names = _file_names(experiment.ids)
    for folder, pages in texts.items():
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            raise PlainlyError(f"{folder}: cannot make the folder: {error.strerror}.") from error
        for name, page in zip(names, pages, strict=True):
            write_text(folder / name, page)
    return list(texts)


def _file_names(ids: list[str]) -> list[str]:
    """An id that is no safe name gets a digest after a dot. No safe name has a dot, so the names stay distinct."""
    spellings = Counter(one.lower() for one in ids)  # Some file systems ignore case.
    names = []
    for one in ids:
        stem = re.sub(r"[^A-Za-z0-9_-]+", "-", one).lstrip("-")[:_LONGEST_STEM] or "draft"
        is_safe = stem == one and spellings[one.lower()] == 1
        names.append(f"{stem}.md" if is_safe else f"{stem}.{hashlib.sha256(one.encode()).hexdigest()[:12]}.md")
    return names
