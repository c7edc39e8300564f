"""Runs the arms on the drafts that have no stored result yet."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
import msgspec
from msgspec.structs import replace

from evals.arms.options import choose_model
from evals.arms.trials import Trial, arm_file
from evals.common.store import ResultStore
from evals.rewrite.arms import Arm, Draft, loop, run_trial, safe_fixes, whole_document
from evals.rewrite.hint_writer import HintWriter
from plainly.concurrency import concurrently
from plainly.settings import Settings

_WITHOUT_MODEL: dict[str, Arm] = {"safe": safe_fixes, "builtin": loop, "hints": partial(loop, writer=HintWriter())}
_WITH_MODEL = {"whole": whole_document, "loop": loop}
ARMS = (*_WITHOUT_MODEL, *_WITH_MODEL)


def run_arms(drafts: list[Draft], arms: Sequence[str], settings: Settings, folder: Path, jobs: int) -> None:
    """One arm after the other, so that a server can reuse the system prompt."""
    chosen = {name: _settings_of(name, settings) for name in arms}
    plans = [(name, *_plan(name, chosen[name], folder)) for name in arms]
    for name, arm, store in plans:
        waiting = [draft for draft in drafts if not _is_done(draft, store)]
        concurrently(partial(_run_one, name, arm, chosen[name], store), waiting, jobs if name in _WITH_MODEL else 1)


def _settings_of(name: str, settings: Settings) -> Settings:
    """The settings of the loop change only the loop and its control, which must have the same number of attempts."""
    own = {"loop": settings.rewrite, "hints": replace(settings.rewrite, small_model=True)}
    return replace(settings, rewrite=own.get(name, Settings().rewrite))


def _plan(name: str, settings: Settings, folder: Path) -> tuple[Arm, ResultStore[Trial]]:
    setup = _changes(msgspec.to_builtins(settings), msgspec.to_builtins(Settings()))
    setup = {key: value for key, value in setup.items() if value != {} and key not in ("gates", "writer")}
    if name in _WITHOUT_MODEL:
        return _WITHOUT_MODEL[name], ResultStore(arm_file(folder, name), Trial, "no model", setup)
    model = choose_model(settings, f"The arm {name}")
    store = ResultStore(arm_file(folder, name), Trial, model.name, setup | model.setup)
    return partial(_WITH_MODEL[name], writer=model.writer), store


def _changes(values: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(value, defaults.get(key, {})) if isinstance(value, dict) else value
        for key, value in values.items()
        if value != defaults.get(key)
    }


def _is_done(draft: Draft, store: ResultStore[Trial]) -> bool:
    trial = store.results.get(draft.id)
    return trial is not None and trial.source.text == draft.text


def _run_one(name: str, arm: Arm, settings: Settings, store: ResultStore[Trial], draft: Draft) -> None:
    trial = run_trial(draft, arm, settings)
    store.add(draft.id, trial)
    errors = f"{len(trial.source.errors)} errors to {len(trial.result.errors)}"
    click.echo(f"{name} {draft.id}: {errors}, {len(trial.refusals)} refused, {trial.seconds:.0f} s", err=True)
