"""How much of a document the first attempt asks a model to write again. It needs no model."""

from pathlib import Path

from evals.common.intervals import ratio
from evals.common.tables import markdown_table
from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee.steps import start
from plainly.settings import Settings


def share_report(folder: Path, settings: Settings) -> str:
    paths = sorted(path for path in folder.rglob("*.md") if path.is_file())
    sizes = {path.relative_to(folder): _asked_and_whole(path, settings) for path in paths}
    if not sizes:
        raise PlainlyError(f"{folder}: the folder has no Markdown files.")
    rows = [[name, whole, asked, f"{asked / max(whole, 1):.0%}"] for name, (asked, whole) in sizes.items()]
    table = markdown_table(["File", "Characters", "Asked for", "Share"], rows)
    total = ratio(list(sizes.values())).show(".1%")
    return f"{table}\n\nIn {len(sizes)} files, the first attempt asks for {total} of the text."


def _asked_and_whole(path: Path, settings: Settings) -> tuple[int, int]:
    """The tags around each passage count, because the model must write them too."""
    text = read_text(path)
    passages = [
        pair for request in build_requests(start(text, str(path), settings)) for pair in request.passages.items()
    ]
    return sum(len(f'<rewrite id="{key}">{passage}</rewrite>') for key, passage in passages), len(text)
