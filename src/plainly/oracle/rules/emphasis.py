import re
from collections.abc import Iterator
from itertools import groupby

from plainly.oracle.document import Document, Paragraph
from plainly.oracle.finding import Edit
from plainly.oracle.outline import Mark
from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._labels import is_label, is_lead_in, is_name
from plainly.oracle.source import Span
from plainly.settings import Settings

_JOINED_BEFORE = re.compile(r"[^\W_][.#/]?$")
_JOINED_AFTER = re.compile(r"[./]?[^\W_]|[(\[]")
_SPECIAL_NAMES = re.compile(
    r"init|main|name|all|file|doc|dict|class|call|str|repr|len|iter|next|enter|exit|eq|hash|new|del|slots|version|"
    r"future|pycache|tests?|mocks|snapshots|proto|path|module|package|builtins|import|attribute|asm|"
    r"[gs]et(?:item|attr|attribute|state)?|contains|bool|annotations|a(?:enter|exit|iter|next|wait)|FILE|LINE|func"
)


@rule("emphasis", Document, levels="E--E", fixes="safe")
def emphasis(document: Document, settings: Settings) -> Iterator[Problem]:
    """Do not use bold or italics for stress.

    When many words stand out, none does. A short term that leads a paragraph or an item passes. So does the label of
    a control, as in "Click **Save**", and a placeholder or the title of a work in italics.

    Bad: The token works **only once**.
    Good: The token works only once.
    """
    for paragraph in document.paragraphs:
        for marks in _runs(paragraph):
            prose = paragraph.block.prose
            start, end = prose.index_at(marks[0].opener.end), prose.index_at(marks[0].closer.start)
            if not prose.text[start:end].strip() or not _is_stress(document, paragraph, marks[0], start, end):
                continue
            span = prose.span(start, end)
            style = "bold" if any(mark.kind == "bold" for mark in marks) else "italics"
            edits = [Edit(delimiter, "") for mark in marks for delimiter in (mark.opener, mark.closer)]
            yield Problem(span, f"Remove the {style}. Keep the words.", safe=edits)


def _runs(paragraph: Paragraph) -> Iterator[list[Mark]]:
    """Each outermost emphasis with those that have the same words, such as the two halves of `***x***`.

    An emphasis of fewer words inside it gets its turn when the outer one is gone.
    """
    prose, reached = paragraph.block.prose, 0
    marks = (mark for mark in paragraph.block.marks if mark.kind in ("bold", "italic"))
    for _, same in groupby(marks, lambda mark: (prose.index_at(mark.opener.end), prose.index_at(mark.closer.start))):
        run = list(same)
        if run[0].opener.start >= reached:
            reached = run[0].closer.end
            yield run


def _is_stress(document: Document, paragraph: Paragraph, mark: Mark, start: int, end: int) -> bool:
    prose = paragraph.block.prose
    sentence = document.sentence_at(prose.starts[start])
    if sentence is None or _is_notation(document.source, mark, prose.text, start, end):
        return False
    index = max(sentence.prose.index_at(mark.opener.start) - 1, 0)
    is_quoted = sentence.span(index, index + 1).contains(Span(mark.opener.start, mark.opener.end + 1))
    if mark.kind == "italic" and is_name(prose.text, start, end):
        return False
    return not (is_quoted or is_lead_in(document.source, prose, start, end) or is_label(prose.text, start, end))


def _is_notation(source: str, mark: Mark, text: str, start: int, end: int) -> bool:
    """Marks that carry meaning: `2*3*4`, `__init__`, `List.**add**(x)`, a glob, a variable, a tag with attributes."""
    words, opener = text[start:end], mark.opener.of(source)
    return bool(
        _JOINED_BEFORE.search(text[max(start - 2, 0) : start])
        or _JOINED_AFTER.match(text, end)
        or re.match(r"[.,/_=)-]\S|[,)]", words)
        or re.search(r"\S[/_=(-]$", words[-2:])
        or (len(words) == 1 and words.isalpha() and words != "I" and mark.kind == "italic")
        or (opener == "__" and _SPECIAL_NAMES.fullmatch(words))
        or "=" in opener
    )
