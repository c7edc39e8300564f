"""Times a keystroke in `plainly lsp` beside Vale: `python -m benchmarks.keystrokes FOLDER --vale-config FILE`."""

import json
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

import click
import psutil

from benchmarks.editor import Editor
from benchmarks.speed import Bench
from benchmarks.timing import describe_machine, time_once
from evals.common.command import run_command
from evals.common.tables import markdown_table
from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.oracle.document import Document, read_document
from plainly.settings import Settings

_PLAINLY = Path(sys.executable).with_name("plainly")
_MOST_RATIO, _MOST_GROWTH = 0.2, 1.02
_SETTLING_SHARE = 0.5  # In the first edits, the parser fills its bounded memory of sentences.
# Each sentence has a passive early, so most keystrokes need a new parse.
_SENTENCE = " The {} was removed by the job, and it doesn't come back."


class Typist:
    """Types one sentence after another into a page, and deletes each, so that the page keeps its size."""

    def __init__(self, editor: Editor, uri: str, page: Document) -> None:
        self._editor, self._uri, self._version = editor, uri, 0
        self._random = random.Random(0)
        ends = (page.lines.position(paragraph.block.span.end) for paragraph in page.paragraphs)
        self._places = [
            (line - 1, column - 1) for line, column in ends if page.lines.span(line).of(page.source).isascii()
        ]
        item = {"uri": uri, "languageId": "markdown", "version": 0, "text": page.source}
        editor.notify("textDocument/didOpen", {"textDocument": item})
        self.findings = editor.diagnostics(uri, 0)

    def keystrokes(self) -> Iterator[float]:
        """The seconds from each edit to its findings."""
        while True:
            line, column = self._random.choice(self._places)
            sentence = _SENTENCE.format("".join(self._random.choices("aeioubdgklmnprst", k=7)))
            for index, letter in enumerate(sentence):
                yield self._edit(line, column + index, column + index, letter)
            yield self._edit(line, column, column + len(sentence), "")

    def _edit(self, line: int, start: int, end: int, text: str) -> float:
        self._version += 1
        place = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        document, began = {"uri": self._uri, "version": self._version}, time.perf_counter()
        self._editor.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"range": place, "text": text}]}
        )
        self.findings = self._editor.diagnostics(self._uri, self._version)
        return time.perf_counter() - began


def page_of(texts: Sequence[str], words: int) -> Document:
    """The texts in a row, up to the paragraph that has the last of these words of prose."""
    whole, counted = read_document("\n\n".join(texts), "page.md", None, Settings().check), 0
    for paragraph in whole.paragraphs:
        if (counted := counted + sum(sentence.word_count for sentence in paragraph.sentences)) >= words:
            return read_document(whole.source[: paragraph.block.span.end] + "\n", "page.md", None, Settings().check)
    raise PlainlyError(f"The Markdown files have {counted:,} words, and the page needs {words:,}.")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--vale-config", required=True, type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--words", type=click.IntRange(min=1), default=5000, show_default=True, help="The size of the page.")
@click.option("--edits", type=click.IntRange(min=10), default=10_000, show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=20, show_default=True, help="Runs of Vale among them.")
def keystrokes(folder: Path, vale_config: Path, words: int, edits: int, rounds: int) -> None:
    """Type into one page, made of the Markdown files of FOLDER. The exit code is 1 if it misses a target."""
    if not shutil.which("vale"):
        raise PlainlyError("The program `vale` is not on PATH. conda-forge has it.")
    page = page_of([read_text(path) for path in sorted(folder.rglob("*.md"))], words)
    with tempfile.TemporaryDirectory() as home:
        bench, file = Bench(Path(home), rounds), Path(home, "page.md")
        file.write_bytes(page.source.encode())
        vale = bench.command("vale", "--config", vale_config, "--output=line", file)
        expected = json.loads(time_once(bench.command(_PLAINLY, "lint", "--json", file)).output)["findings"]
        with Editor([_PLAINLY, "lsp"], vale.env or {}, bench.home) as editor:
            editor.initialize({})
            typist, server = Typist(editor, file.as_uri(), page), psutil.Process(editor.process.pid)
            if not expected or [one["code"] for one in typist.findings] != [one["rule"] for one in expected]:
                raise PlainlyError("The runs do not compare: the page is clean, or the server has other findings.")
            times, vale_times, megabytes = [], [], []
            for number, seconds in enumerate(islice(typist.keystrokes(), edits)):
                times.append(seconds)
                megabytes.append(server.memory_info().rss / 1e6)
                vale_times += [time_once(vale).seconds] if number % max(edits // rounds, 1) == 0 else []

    ratio, settled = median(times) / median(vale_times), int(edits * _SETTLING_SHARE)
    growth, slow = megabytes[-1] / megabytes[settled - 1], quantiles(times, n=20)[-1]
    rows = [
        ["Vale on the page", f"{median(vale_times) * 1000:.0f} ms", "", ""],
        ["A keystroke, median", f"{median(times) * 1000:.0f} ms", f"{ratio:.2f} × Vale", f"{_MOST_RATIO:g}"],
        ["A keystroke, 95th percentile", f"{slow * 1000:.0f} ms", f"{slow / median(vale_times):.2f} × Vale", ""],
        ["Memory after the first edit", f"{megabytes[0]:.0f} MB", "", ""],
        [f"Memory after {settled:,} edits", f"{megabytes[settled - 1]:.0f} MB", "", ""],
        [
            f"Memory after {edits:,} edits",
            f"{megabytes[-1]:.0f} MB",
            f"{growth:.2f} × the row above",
            f"{_MOST_GROWTH:g}",
        ],
    ]
    click.echo(markdown_table(["Case", "Figure", "Ratio", "At most"], rows))
    size = f"{page.word_count:,} words of prose, {len(page.source.encode()):,} bytes and {len(expected)} findings"
    click.echo(f"\nThe page has {size}. {describe_machine()}.")
    sys.exit(ratio > _MOST_RATIO or growth > _MOST_GROWTH)


if __name__ == "__main__":
    run_command(keystrokes)
