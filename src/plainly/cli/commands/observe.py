"""`plainly observe`."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import get_args

import click

from plainly.cli.format_option import format_option
from plainly.config import load_config
from plainly.gates.observations import Outcome, mark, read_marks, read_observations
from plainly.gates.statistics import Figures, add_up
from plainly.oracle.rule_set import RuleSet
from plainly.terminal import printable

_ANSWERS = {"t": True, "f": False}


@click.group("observe")
def command() -> None:
    """Show or review what the gates decided. The records stay on this machine."""


@command.command()
@click.option("--days", type=click.IntRange(1, 36_500), metavar="N", help="Count only the last N days.")
@format_option
def stats(days: int | None, output: str) -> int:
    """Show the block rate of each gate, and the share and false-positive rate of each rule."""
    oldest = datetime.now(UTC) - timedelta(days=days) if days else None
    figures = add_up((one for one in read_observations() if oldest is None or one.time >= oldest), read_marks())
    if output == "json":
        click.echo(json.dumps(asdict(figures), indent=2))
    elif figures.decisions:
        _print_figures(figures)
    else:
        click.echo("The gates recorded no decision. `plainly install HOST` adds them to a coding agent.")
    return 0


@command.command()
@click.option("--rule", metavar="RULE", help="Review only the findings of this rule.")
def review(rule: str | None) -> int:
    """Mark findings as true or false, the newest first. Each answer is saved at once."""
    wanted, marks = rule and RuleSet.of(load_config(Path.cwd()).settings).find(rule).id, read_marks()
    sightings = [
        (observation, index, finding)
        for observation in reversed(list(read_observations()))
        for index, finding in enumerate(observation.findings)
        if finding.sentence and finding.rule == (wanted or finding.rule)
    ]
    # A retry repeats its findings, and one answer is enough for them.
    seen = {(one.rule, one.words, one.sentence) for record, index, one in sightings if (record.id, index) in marks}
    count = 0
    for observation, index, finding in sightings:
        if (finding.rule, finding.words, finding.sentence) in seen:
            continue
        seen.add((finding.rule, finding.words, finding.sentence))
        click.echo(f"\n{click.style(finding.rule, bold=True)} in a {observation.gate}, {observation.time:%Y-%m-%d}")
        click.echo(printable(f'  "{finding.words}" in: {finding.sentence}'))
        if (answer := _ask()) == "q":
            break
        if answer in _ANSWERS:
            mark(observation, index, correct=_ANSWERS[answer])
            count += 1
    if sightings:
        click.echo(f"\nMarked {count}. `plainly observe stats` shows the rates.")
    else:
        click.echo("No finding has text to review. To keep it, run `plainly config set --user gates.observe snippets`.")
    return 0


def _ask() -> str:
    while True:
        click.echo("Is it a real fault? [t]rue, [f]alse, [s]kip, [q]uit: ", nl=False)
        answer = (sys.stdin.readline() or "q").strip().lower()[:1]
        if answer in (*_ANSWERS, "s", "q"):
            return answer


def _print_figures(figures: Figures) -> None:
    click.echo(f"Decisions: {figures.decisions}. Block rate: {_percent(figures.block_rate)}.")
    _print_table(
        ["gate", "decisions", *get_args(Outcome), "block rate"],
        [[one.gate, one.decisions, *one.outcomes.values(), _percent(one.block_rate)] for one in figures.gates],
    )
    if figures.rules:
        _print_table(
            ["rule", "findings", "share", "reviewed", "false positives"],
            [
                [one.rule, one.findings, _percent(one.share), one.reviewed, _percent(one.false_positive_rate)]
                for one in figures.rules
            ],
        )


def _print_table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(headers[0], *(Column(header, justify="right") for header in headers[1:]), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    click.echo()
    Console(markup=False).print(table)


def _percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.0%}"
