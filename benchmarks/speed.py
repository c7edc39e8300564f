"""Times `plainly lint` beside Vale: `python -m benchmarks.speed FOLDER --vale-config FILE`."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.timing import Command, Timing, describe_machine, time_in_turns, time_once
from evals.common.command import run_command
from evals.common.tables import markdown_table
from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.oracle.document import read_document
from plainly.oracle.language.model import ensure_model
from plainly.settings import Settings

_PLAINLY = Path(sys.executable).with_name("plainly")
_MOST_MEGABYTES = 600
_MOST_GROWTH = 1.25  # Time is in line with the words if the cost of a word grows by no more than this.
_MARK = "\0"


class Row(NamedTuple):
    case: str
    timing: Timing
    reference: str = ""
    ratio: float = 0
    most: float = 0

    @property
    def is_met(self) -> bool:
        return self.ratio <= self.most and self.timing.peak_megabytes < _MOST_MEGABYTES

    def cells(self) -> list[str]:
        seconds, cpu_seconds, peak, _ = self.timing
        verdict = [f"{self.ratio:.2f} × {self.reference}", f"{self.most:g}", "yes" if self.is_met else "NO"]
        return [self.case, f"{seconds:.3f}", f"{cpu_seconds:.3f}", f"{peak:.0f}", *(verdict if self.most else [""] * 3)]


@dataclass(frozen=True)
class Bench:
    home: Path  # An empty home and working folder, so that no settings of this machine apply.
    rounds: int

    def command(self, *arguments: str | Path, cached: bool = True) -> Command:
        env = {"PATH": os.environ["PATH"], "HOME": str(self.home), "PLAINLY_MODEL": str(ensure_model().resolve())}
        prepare = None if cached else lambda: shutil.rmtree(self.home / ".cache", ignore_errors=True)
        return Command(arguments, cwd=self.home, env=env, exit_codes=(0, 1), prepare=prepare)

    def beside_vale(self, folder: Path, config: Path) -> Iterator[Row]:
        commands = {
            "vale": self.command("vale", "--config", config, "--output=line", folder),
            "first": self.command(_PLAINLY, "lint", folder, cached=False),
            "second": self.command(_PLAINLY, "lint", folder),
        }
        vale, first, second = time_in_turns(commands, self.rounds).values()
        if not vale.output or not first.output or first.output != second.output:
            raise PlainlyError("The runs do not compare: a tool printed nothing, or the cache changed the output.")
        yield Row("Vale", vale)
        yield Row("First run", first, "Vale", first.seconds / vale.seconds, 1.75)
        yield Row("Second run", second, "Vale", second.seconds / vale.seconds, 0.25)

    def start(self) -> Iterator[Row]:
        commands = {"bare": self.command(sys.executable, "-c", "pass"), "help": self.command(_PLAINLY, "--help")}
        bare, usage = time_in_turns(commands, self.rounds * 4).values()
        yield Row("Bare Python", bare)
        yield Row("`--help`", usage, "bare Python", usage.seconds / bare.seconds, 10)

    def growth(self, texts: Sequence[str], scales: Sequence[int], file_bytes: int) -> Iterator[Row]:
        """A single sentence gives the cost of the start, which would hide a cost that grows too fast."""
        marked = list(map(mark_sentences, texts))
        cases = {"One sentence": ["The file was deleted by the job.\n"], "1 × the documents": copies(marked, 1)}
        commands = {name: self._lint(name, files) for name, files in cases.items()}
        start, single = time_in_turns(commands, self.rounds).values()
        yield from map(Row, cases, (start, single))

        def cost_of_word(timing: Timing) -> float:
            return float((timing.cpu_seconds - start.cpu_seconds) / json.loads(timing.output)["summary"]["words"])

        def row(name: str, files: Sequence[str]) -> Row:
            timing = time_once(self._lint(name, files))
            return Row(name, timing, "CPU for each word", cost_of_word(timing) / cost_of_word(single), _MOST_GROWTH)

        if file_bytes:
            joined = "\n\n".join(copies(marked, file_bytes // sum(map(len, marked)) + 1))
            yield row(f"One file of {file_bytes / 1e6:g} MB", [joined[:file_bytes]])
        for scale in scales:
            yield row(f"{scale} × the documents", copies(marked, scale))

    def _lint(self, name: str, texts: Sequence[str]) -> Command:
        folder = self.home / re.sub(r"\W+", "-", name)
        folder.mkdir()
        for number, text in enumerate(texts):
            (folder / f"{number}.md").write_bytes(text.encode())
        return self.command(_PLAINLY, "lint", "--json", folder, cached=False)


def mark_sentences(text: str) -> str:
    """Put a mark after the last word of each sentence."""
    sentences = read_document(text, "a.md", None, Settings().check).sentences
    lasts = ((sentence, re.search(r"(?<![\w'’-])[A-Za-z]+(?=[^A-Za-z]*$)", sentence.text)) for sentence in sentences)
    cuts = [sentence.span(*last.span()).end for sentence, last in lasts if last]
    return _MARK.join(text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))


def copies(marked: Sequence[str], count: int) -> list[str]:
    """Each copy has its own word at the marks. With equal sentences, a copy would only hit a cache."""
    return [text.replace(_MARK, f" v{number}") for number in range(count) for text in marked]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--vale-config", required=True, type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--rounds", type=click.IntRange(min=1), default=5, show_default=True, help="For each median.")
@click.option("--scale", "scales", type=click.IntRange(min=2), multiple=True, default=(10, 100), show_default=True)
@click.option("--file-bytes", type=click.IntRange(min=0), default=2_000_000, show_default=True, help="0 skips it.")
def speed(folder: Path, vale_config: Path, rounds: int, scales: tuple[int, ...], file_bytes: int) -> None:
    """Time plainly on the Markdown files of FOLDER. The exit code is 1 if it misses a target."""
    if not shutil.which("vale"):
        raise PlainlyError("The program `vale` is not on PATH. conda-forge has it.")
    if not (texts := [read_text(path) for path in sorted(folder.rglob("*.md"))]):
        raise PlainlyError(f"{folder} has no Markdown file.")
    with tempfile.TemporaryDirectory() as home:
        bench = Bench(Path(home), rounds)
        rows = []
        for row in chain(
            bench.start(), bench.beside_vale(folder, vale_config), bench.growth(texts, scales, file_bytes)
        ):
            click.echo(f"{row.case}: {row.timing.seconds:.2f} s", err=True)
            rows.append(row)
    header = ["Case", "Seconds", "CPU seconds", "Peak MB", "Ratio", "At most", "Met"]
    click.echo(markdown_table(header, map(Row.cells, rows)))
    click.echo(f"\n{len(texts)} documents, {sum(len(text.encode()) for text in texts):,} bytes. {describe_machine()}.")
    click.echo(
        f"Each process must stay under {_MOST_MEGABYTES} MB. Medians of {rounds} rounds, but a large case runs once."
    )
    sys.exit(not all(row.is_met for row in rows if row.most))


if __name__ == "__main__":
    run_command(speed)
