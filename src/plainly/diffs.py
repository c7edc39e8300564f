"""A unified diff, which is a patch for `git apply`. A style can mark the changed words."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from plainly.alignment import Alignment
from plainly.terminal import printable

Run = tuple[str, bool]
"""A stretch of text, and whether it changed."""

Style = Callable[..., str]
"""Takes a text, and `fg`, `bold` or `reverse` as `click.style` does."""

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\s+|.")


def _unstyled(text: str, **_: object) -> str:
    return text


def unified_diff(name: str, old: str, new: str, style: Style = _unstyled) -> str:
    """Empty if the texts are the same."""
    if old == new:
        return ""
    # A tab ends the name, so that `patch` reads a name with spaces.
    shown = printable(name).replace("\n", "\ufffd") + "\t" * (" " in name)
    header = [style(f"--- a/{shown}", bold=True), style(f"+++ b/{shown}", bold=True)]
    return "\n".join([*header, *_hunks(_LINE.findall(old), _LINE.findall(new), style)])


def changed_lines(old: str, new: str, style: Style) -> str:
    """Only the minus and plus lines."""
    old_runs, new_runs = changed_words(old, new)
    return "\n".join([*_side("-", old_runs, "red", style), *_side("+", new_runs, "green", style)])


def changed_words(old: str, new: str) -> tuple[list[Run], list[Run]]:
    """Both texts in runs. A new line wrap is no change."""
    sides = _TOKEN.findall(old), _TOKEN.findall(new)
    old_words, new_words = ([token for token in side if not token.isspace()] for side in sides)
    blocks = Alignment(old_words, new_words).get_matching_blocks()
    return (
        _runs(sides[0], {block.a + step for block in blocks for step in range(block.size)}),
        _runs(sides[1], {block.b + step for block in blocks for step in range(block.size)}),
    )


def _runs(tokens: list[str], same: set[int]) -> list[Run]:
    marked: list[Run] = []
    word, changed = 0, False
    for token in tokens:
        if token.isspace():
            changed = changed and word not in same and token == " "
        else:
            changed, word = word not in same, word + 1
        marked.append((token, changed))
    return [("".join(token for token, _ in run), changed) for changed, run in groupby(marked, itemgetter(1))]


def _hunks(old: list[str], new: list[str], style: Style) -> Iterator[str]:
    for group in Alignment(old, new).get_grouped_opcodes(2):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        yield style(f"@@ -{_range(old_start, old_end)} +{_range(new_start, new_end)} @@", fg="cyan")
        for operation, old_from, old_to, new_from, new_to in group:
            before, after = "".join(old[old_from:old_to]), "".join(new[new_from:new_to])
            if operation == "equal":
                yield from _side(" ", [(before, False)], None, style) if before else ()
                yield from _note_on_last_line(before)
                continue
            old_runs, new_runs = changed_words(before, after)
            yield from (*_side("-", old_runs, "red", style), *_note_on_last_line(before))
            yield from (*_side("+", new_runs, "green", style), *_note_on_last_line(after))


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _note_on_last_line(text: str) -> list[str]:
    return ["\\ No newline at end of file"] if text and not text.endswith("\n") else []


def _side(sign: str, runs: list[Run], colour: str | None, style: Style) -> list[str]:
    lines, line = [], ""
    for text, changed in runs:
        for piece in re.split(r"(\r?\n)", text):
            if piece.endswith("\n"):
                lines.append(line + piece[:-1])
                line = ""
            elif piece:
                # Some source files have form feeds between their sections, and the patch must still apply.
                shown = "\f".join(map(printable, piece.split("\f")))
                line += style(shown, fg=colour, reverse=changed or None)
    return [style(sign, fg=colour) + content for content in ([*lines, line] if line else lines)]
