"""Draws the picture in the README from a real run: `python scripts/readme_picture.py`."""

import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from plainly.oracle.language.model import ensure_model

ROOT = Path(__file__).parents[1]
PICTURE = ROOT / "docs/images/rewrite.svg"
_ARGUMENTS = ["rewrite", "examples/runbook.md"]
_COLUMNS = 96


def coloured_output() -> str:
    """With no PATH and no key, as on a machine that has no model."""
    with tempfile.TemporaryDirectory() as home:
        environment = {
            "HOME": home,
            "PATH": home,
            "PLAINLY_MODEL": os.fspath(ensure_model()),
            "FORCE_COLOR": "1",
            "TTY_INTERACTIVE": "0",
            "COLUMNS": str(_COLUMNS),
        }
        command = [sys.executable, "-m", "plainly", *_ARGUMENTS]
        return subprocess.check_output(command, cwd=ROOT, env=environment, stderr=subprocess.STDOUT, encoding="utf-8")


def picture() -> str:
    console = Console(record=True, width=_COLUMNS, file=io.StringIO())
    console.print(Text(f"$ plainly {' '.join(_ARGUMENTS)}", style="bold"))
    console.print(Text.from_ansi(coloured_output().rstrip()))
    svg = console.export_svg(title="", unique_id="terminal")
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # Rich loads its font from another site.


if __name__ == "__main__":
    PICTURE.parent.mkdir(exist_ok=True)
    PICTURE.write_text(picture(), encoding="utf-8")
