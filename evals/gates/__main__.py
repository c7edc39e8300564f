"""The command line of the gates eval."""

import math
import os
from pathlib import Path
from typing import Any

import click

from evals.arms.options import arms_option, choose_model, load_settings
from evals.arms.report import EFFORT, QUALITY, Figure, Layout, write_report
from evals.arms.trials import read_experiment
from evals.common import DATA
from evals.common.command import FILE, results_option, run_command, show_report
from evals.common.records import read_inputs
from evals.gates.agents import AGENTS, Job
from evals.gates.facts import read_facts, with_facts
from evals.gates.running import run_arms
from evals.gates.workplace import ARMS, Prompt
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import model_options
from plainly.rewrite_loop.writers.endpoint import PLACEHOLDER_KEY

_FIGURES = (*QUALITY, Figure("Blocks for each text", ".2f", lambda t: (t.blocks, 1)), *EFFORT)
_LAYOUT = Layout("Gates", _FIGURES, tuple((arm, "off") for arm in ARMS if arm != "off"))
_POSITIVE = click.FloatRange(0, min_open=True)


@click.group()
def command() -> None:
    """Give writing prompts to a real coding agent: with no plugin, with the rules alone, and in both modes."""


@command.command()
@click.option("--model", required=True, help="The model of the agent.")
@click.option("--host", type=click.Choice(list(AGENTS)), default="claude-code", show_default=True)
@click.option("--url", help="The base URL of the model API. Without it, Claude Code uses your own login.")
@click.option("--key-variable", metavar="NAME", help="The variable that holds the key for that URL.")
@click.option(
    "--small",
    is_flag=True,
    help="For a local model: a short system prompt, no needless tools, and the setting rewrite.small-model.",
)
@click.option("--to-file", is_flag=True, help="Ask for a file, which the write gate judges, and not for a reply.")
@click.option(
    "--prompts-per-session",
    type=click.IntRange(1),
    default=2,
    show_default=True,
    help="In mode on, the feedback on a reply comes with the next prompt.",
)
@click.option("--timeout", type=_POSITIVE, default=600, show_default=True, help="The seconds for one prompt.")
@click.option("--minutes", type=_POSITIVE, default=math.inf, help="Start no new round of sessions after this time.")
@click.option("--data", type=FILE, default=DATA / "prompts.jsonl", help="Prompts with `id`, `task` and `facts`.")
@click.option("--limit", type=click.IntRange(1), help="Take only the first prompts.")
@results_option("gates")
@arms_option(tuple(ARMS))
def run(
    key_variable: str | None, minutes: float, data: Path, limit: int | None, folder: Path, arms: list[str], **job: Any
) -> None:
    """Run the prompts and store the results. It resumes."""
    if not job["url"] and (key_variable or job["host"] != "claude-code"):
        raise click.UsageError("This run needs --url. Only Claude Code can use your own login.")
    key = os.environ.get(key_variable, "").strip() if key_variable else PLACEHOLDER_KEY
    if not key:
        raise click.UsageError("--key-variable must name an environment variable that holds a key.")
    run_arms(read_inputs(data, Prompt, limit), arms, Job(key=key, **job), folder, minutes * 60)


@command.command()
@results_option("gates")
@arms_option(tuple(ARMS))
@model_options
@settings_options
def facts(folder: Path, arms: list[str], writer_flags: dict[str, object], load: ConfigLoader) -> None:
    """Ask a writer, as a blind reader, which of the listed facts each reply states. It resumes."""
    experiment = read_experiment(folder, arms)
    read_facts(folder, experiment, choose_model(load_settings(load, writer_flags), "The command `facts`"))


@command.command()
@results_option("gates")
@arms_option(tuple(ARMS))
def report(folder: Path, arms: list[str]) -> None:
    """Write the tables and the charts from the stored results. It needs no model."""
    show_report(write_report(folder, with_facts(_LAYOUT, folder), read_experiment(folder, arms)))


if __name__ == "__main__":
    run_command(command)
