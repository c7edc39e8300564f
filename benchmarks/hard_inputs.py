"""Checks that hard input takes linear time: `python -m benchmarks.hard_inputs`.

Each input runs at two sizes, in a fork of a process that has the language model loaded, under caps on memory and time.
The larger size is 4 times the smaller one, so linear work gives a ratio of 4 and quadratic work gives 16.
"""

import gc
import json
import os
import random
import resource
import sys
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
from click.testing import CliRunner

import plainly
from benchmarks.timing import describe_machine
from plainly.cli.main import ERROR, run
from plainly.files import read_text
from plainly.oracle.document import read_document

GROWTH = 4
WORST_RATIO = 8
NOISE_SECONDS = 0.1  # A shorter time counts as this long.
MEMORY_CAP = 2_000_000_000  # Of address space, which the libraries of the model reserve freely.
WORK = " It doesn't wait; it is late."  # Ends each input of a command, so that each step of a rewrite runs on it.
_FOLDERS = ("XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME")

Shape = Callable[[int], str]


def repeated(unit: str) -> Shape:
    return lambda size: unit * (size // len(unit))


def numbered(unit: str) -> Shape:
    """Each copy differs, so that no cache can answer for it."""
    return lambda size: "".join(unit.replace("№", f"{number:06}") for number in range(size // (len(unit) + 5)))


def unclosed(opener: str) -> Shape:
    """In sentences, so that the limit on the length of a sentence does not end the run."""
    return repeated(f"{opener}a " * 12 + "b. ")


def stairs(marker: str, indent: str) -> Shape:
    return repeated("".join(f"{indent * depth}{marker}It is deep.\n\n" for depth in range(45)))


_OPENERS = [
    *("(", "[", "![", "[a](", "[^", "[[", '"', "'", "“", "*", "**", "_", "~~", "`", "``", "<", "<a", "<b>", "<A>"),
    *("</p>", "<pre>", "<!--", "{", "{{", "{%", "{@a", "$", "$$", "\\(", "\\", "|", ":a:`", "/*", "&", "<<A"),
]
SHAPES: dict[str, Shape] = {
    "no full stop": repeated("word after word "),
    "one word": repeated("a"),
    "spaces": lambda size: "a" + " " * size + "b.",
    "blank lines": lambda size: "a." + "\n" * size + "b.",
    "short lines": repeated("a.\n"),
    "full stops": repeated("a.b."),
    "tag names": numbered("<T№>a. "),
    "heredoc names": numbered("a <<№ <<A№. "),
    "backtick runs": lambda size: "".join("`" * length + "a. " for length in range(1, int((2 * size) ** 0.5))),
    "deep lists": stairs("- ", "  "),
    "deep quotes": stairs("> ", "> "),
    "too deep lists": repeated("- "),
    "too deep quotes": repeated("> "),
    "table": lambda size: "| a | b |\n|---|---|\n" + repeated("| c | d |\n")(size),
    "fences": repeated("```{note}\n:::{math}\n\\begin{a}\n--8<--\n"),
    "fixes in one line": numbered("Job № doesn't wait; it is late. "),
    "fixes in one paragraph": numbered("Job № doesn't wait; it is late.\n"),
    "fixes in paragraphs": numbered("Job № doesn't wait; it is late.\n\n"),
    "equal paragraphs": repeated("The job doesn't wait; it is late.\n\nIt is a job.\n\n"),
    "one paragraph repeated": repeated("The job doesn't wait for the lock; it is late.\n\n"),
    "unsound fixes": numbered("See **[№]**(the first). It is a\n**- long dash** here.\n\n"),
    "labels and titles": numbered("Click **Don't Save №** in the Let's Go error Can't stop. "),
    "generated markers": numbered("<!-- BEGIN GENERATED a№ -->\n\nIt isn't on.\n\n"),
    "languages": numbered("<div lang=fr>Le module № utilise un cache.\n\n"),
    "data lines": numbered("key№: it isn't on\n"),
    "columns": numbered("a№  it isn't on  b\n"),
    "references": numbered("See [it isn't №] and `a №`_ at #a№.\n\n[it isn't №]: a\n\n"),
    "wraps in one paragraph": numbered("The job № reads each row of the table, and it doesn't wait for a\n"),
    "directives": repeated("<!-- plainly-disable-next-line semicolon -->\nplainly-disable semicolon\n\n"),
    **{f"unclosed {opener}": unclosed(opener) for opener in _OPENERS},
    **{f"only {opener}": repeated(opener) for opener in _OPENERS},
    **{f"lines of {opener}": repeated(f"{opener}a.\n\n") for opener in _OPENERS},
}


def commented(marker: str) -> Callable[[str], str]:
    return lambda text: textwrap.indent(text, marker, lambda _: True)


def notebook(text: str) -> str:
    """Each paragraph is a cell, with an output that is as long."""
    cells = [
        cell
        for part in text.split("\n\n")
        for cell in (
            {"cell_type": "markdown", "source": part.splitlines(keepends=True)},
            {"cell_type": "code", "source": "plot()", "outputs": [{"data": {"image/png": "A" * len(part)}}]},
        )
    ]
    return json.dumps({"cells": cells}, indent=1)


def described(spell: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: f"openapi: 3.1.0\ninfo:\n  description: {spell(text)}\n"


_LANGUAGES = ["py", "ts", "tsx", "go", "rs", "c", "swift", "kt", "scala", "sh", "zsh", "rb", "pl", "yaml", "toml"]
_LANGUAGES += ["php", "dart", "ps1", "ex", "R", "vue", "svelte"]
FORMATS: dict[str, tuple[str, Callable[[str], str]]] = {
    **{suffix: (f"a{suffix}", str) for suffix in (".md", ".mdx", ".qmd", ".txt", ".html", ".rst", ".adoc")},
    "notebook": ("a.ipynb", notebook),
    "quoted YAML": ("a.yaml", described(json.dumps)),
    "folded YAML": ("a.yaml", described(lambda text: ">2\n" + commented("    ")(text))),
    "commit": ("COMMIT_EDITMSG", "Subject\n\n".__add__),
    "# comment": ("a.py", commented("# ")),
    "// comment": ("a.c", commented("// ")),
    "docstring": ("a.py", lambda text: f'r"""{text}\n"""\n'),
    **{f".{suffix} code": (f"a.{suffix}", str) for suffix in _LANGUAGES},
}


def read(name: str) -> int:
    """Only the part that differs between the formats."""
    try:
        read_document(read_text(Path(name)), name, None, plainly.Settings().check)
    except plainly.PlainlyError as error:
        print(error, file=sys.stderr)
        return ERROR
    return 0


def guard(change: Callable[[list[str]], list[str]]) -> Callable[[str], int]:
    """Compare a file with a copy whose paragraphs have a change."""

    def command(name: str) -> int:
        old = Path(name)
        new = old.with_stem("new")
        new.write_text("\n\n".join(change(read_text(old).split("\n\n"))), "utf-8")
        return run(["guard", name, str(new)])

    return command


def reworded(paragraphs: list[str], step: int = 1) -> list[str]:
    return [text if index % step else text.replace("; it", ". It") for index, text in enumerate(paragraphs)]


def shuffled(paragraphs: list[str]) -> list[str]:
    return random.Random(0).sample(paragraphs, len(paragraphs))


GUARDS = {
    "guard-all": guard(reworded),
    "guard-some": guard(lambda paragraphs: reworded(paragraphs, step=7)),
    "guard-moved": guard(shuffled),
    "guard-both": guard(lambda paragraphs: shuffled(reworded(paragraphs))),
}
SHAPES_FOR_GUARDS = ("one paragraph repeated", "equal paragraphs", "fixes in paragraphs")
COMMANDS: dict[str, Callable[[str], int]] = {
    "read": read,
    "lint": lambda name: run(["lint", name]),
    "fix": lambda name: run(["fix", name]),
    "rewrite": lambda name: run(["rewrite", "--writer", "builtin", name]),
    **GUARDS,
}


def usual_commands(shape: str, label: str) -> list[str]:
    if label not in (".md", "# comment", "notebook"):
        return ["read"]
    return [name for name in COMMANDS if name not in GUARDS or (label == ".md" and shape in SHAPES_FOR_GUARDS)]


class Cost(NamedTuple):
    seconds: float  # Of the processor.
    megabytes: float
    outcome: str


def cost_of(command: str, name: str, text: str, seconds: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text, "utf-8")
        log = Path(folder, "errors")
        sys.stdout.flush()
        if (child := os.fork()) == 0:
            _run_capped(command, name, log, seconds)
        _, status, usage = os.wait4(child, 0)
        code, errors = os.waitstatus_to_exitcode(status), log.read_text()
    is_refusal = code == ERROR and "the limit" in errors
    outcome = "refused" if is_refusal else "done" if code in (0, 1) else f"failed ({code}) {errors[-100:].strip()}"
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, outcome)


def _run_capped(command: str, name: str, log: Path, seconds: int) -> None:
    code = 3
    try:
        os.chdir(log.parent)
        os.environ.update(dict.fromkeys(_FOLDERS, str(log.parent)))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT), 2)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        code = COMMANDS[command](name)
    except Exception as error:
        print(repr(error), file=sys.stderr)
    finally:
        sys.stderr.flush()
        os._exit(code)


def warm_up() -> None:
    """Load the model, each command and each lexer, so that no fork pays for them."""
    for name, wrap in FORMATS.values():
        plainly.fix(wrap("It has stopped; it isn't working."), name, unsafe=True)
    with tempfile.TemporaryDirectory() as folder, CliRunner().isolation(env=dict.fromkeys(_FOLDERS, folder)):
        page = Path(folder, "a.md")
        page.write_text(WORK)
        for command in COMMANDS.values():
            command(str(page))
    gc.freeze()


@click.command(help=__doc__)
@click.option("--size", default=40_000, show_default=True, help="The characters of the larger input.")
@click.option("--seconds", default=60, show_default=True, help="The cap on one run.")
@click.option("--shape", "shapes", multiple=True, help="Only the shapes whose name starts with this.")
@click.option("--format", "formats", multiple=True, type=click.Choice(list(FORMATS)))
@click.option("--command", "commands", multiple=True, type=click.Choice(list(COMMANDS)))
@click.option("--all", "show_all", is_flag=True, help="Also show the rows that pass.")
def main(
    size: int, seconds: int, shapes: tuple[str], formats: tuple[str], commands: tuple[str], show_all: bool
) -> None:
    warm_up()
    print(describe_machine())
    rows = []
    for shape in [name for name in SHAPES if name.startswith(shapes or "")]:
        for label in formats or FORMATS:
            name, wrap = FORMATS[label]
            for command in commands or usual_commands(shape, label):
                small, large = (
                    cost_of(command, name, wrap(SHAPES[shape](characters) + WORK * (command != "read")), seconds)
                    for characters in (size // GROWTH, size)
                )
                ratio = large.seconds / max(small.seconds, NOISE_SECONDS)
                failed = ratio > WORST_RATIO or any(cost.outcome.startswith("failed") for cost in (small, large))
                rows.append((failed, ratio, large.megabytes))
                if failed or show_all:
                    figures = f"{ratio:5.1f} times {large.seconds:6.2f} s {large.megabytes:4.0f} MB"
                    print(f"{shape:24}{label:12}{command:12}{figures}  {large.outcome}")
    failures, ratios, peaks = zip(*rows, strict=True)
    print(f"{sum(failures)} of {len(rows)} failed. Worst ratio: {max(ratios):.1f}. Highest peak: {max(peaks):.0f} MB.")
    sys.exit(any(failures))


if __name__ == "__main__":
    main()
