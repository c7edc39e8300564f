"""Runs the arms on the prompts that have no stored result yet."""

import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from evals.arms.trials import Trial, arm_file
from evals.common.store import ResultStore
from evals.gates.agents import Job
from evals.gates.workplace import Prompt, Workplace


def run_arms(prompts: list[Prompt], arms: Sequence[str], job: Job, folder: Path, seconds: float) -> None:
    """All arms finish one session before the next starts, so they have the same prompts when the time is over."""
    size, deadline = job.prompts_per_session, time.monotonic() + seconds
    setup = {"host": job.host, "small": job.small, "to-file": job.to_file, "prompts-per-session": size}
    stores = {arm: ResultStore(arm_file(folder, arm), Trial, job.model, setup) for arm in arms}
    with TemporaryDirectory(prefix="gates-", ignore_cleanup_errors=True) as root:
        places = {arm: Workplace(Path(root, arm), job, arm) for arm in arms}
        for session in (prompts[first : first + size] for first in range(0, len(prompts), size)):
            for arm, store in stores.items():
                if not all(one.id in store and store.results[one.id].source.text == one.text for one in session):
                    _run_session(session, arm, places[arm], store)
            if time.monotonic() > deadline:
                click.echo("The time is over. To go on, run the same command again.", err=True)
                return


def _run_session(session: list[Prompt], arm: str, place: Workplace, store: ResultStore[Trial]) -> None:
    for number, prompt in enumerate(session):
        trial = place.run_trial(prompt, resume=number > 0)
        store.add(prompt.id, trial)
        outcome = trial.fault or f"{len(trial.result.errors)} errors in {trial.result.words} words"
        click.echo(f"{arm} {prompt.id} ({trial.blocks} blocks, {trial.seconds:.0f} s): {outcome}", err=True)
