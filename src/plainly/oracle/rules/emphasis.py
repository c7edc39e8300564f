import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from plainly.oracle.authorship.labels import is_label, is_lead_in, is_name
from plainly.oracle.document import Document, Paragraph
from plainly.oracle.finding import Edit
from plainly.oracle.literals import SPECIAL_NAME
from plainly.oracle.outline import Mark
from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._stress import Use, use_of
from plainly.oracle.source import Span
from plainly.settings import Settings

_LONGEST_TERM = 30  # In characters.
_JOINED_BEFORE = re.compile(r"[^\W_][.#/]?$")
_JOINED_AFTER = re.compile(r"[./]?[^\W_]|[(\[]")


@rule("emphasis", Document, levels="E--E-", fixes="safe")
def emphasis(document: Document, settings: Settings) -> Iterator[Problem]:
    """Do not use bold or italics for stress.

    When many words stand out, none does. Emphasis with a job passes: a term, a parameter, a type, the label of a
    control, and a warning such as a bold "not". The `ste` profile also reports emphasis whose job is not clear. Only
    a word of degree or of praise gets the fix.

    Bad: The first start is **very** slow.
    Good: The first start is very slow.
    """
    reported = ("stress", "likely stress", "unknown") if settings.profile == "ste" else ("stress", "likely stress")
    for paragraph in document.paragraphs:
        prose, runs = paragraph.block.prose, list(_runs(paragraph))
        in_sentence = Counter(document.sentence_at(marks[0].opener.end) for marks in runs)
        for marks in runs:
            start, end = prose.index_at(marks[0].opener.end), prose.index_at(marks[0].closer.start)
            has_twin = in_sentence[document.sentence_at(marks[0].opener.end)] > 1
            use = _use(document, paragraph, marks, Span(start, end), has_twin)
            if use in reported:
                style = "bold" if _is_bold(marks) else "italics"
                edits = [Edit(delimiter, "") for mark in marks for delimiter in (mark.opener, mark.closer)]
                message = f"Remove the {style}. Keep the words."
                yield Problem(prose.span(start, end), message, safe=edits if use == "stress" else ())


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


def _is_bold(marks: list[Mark]) -> bool:
    return any(mark.kind == "bold" for mark in marks)


def _use(document: Document, paragraph: Paragraph, marks: list[Mark], extent: Span, has_twin: bool) -> Use:
    prose, mark, (start, end) = paragraph.block.prose, marks[0], extent
    sentence = document.sentence_at(prose.starts[start]) if extent.of(prose.text).strip() else None
    if sentence is None or _is_notation(document.source, mark, prose.text, start, end):
        return "job"
    index = max(sentence.prose.index_at(mark.opener.start) - 1, 0)
    is_quoted = sentence.span(index, index + 1).contains(Span(mark.opener.start, mark.opener.end + 1))
    if is_quoted or is_lead_in(document.source, prose, start, end) or is_label(prose.text, start, end):
        return "job"
    if mark.kind == "italic" and is_name(prose.text, start, end):
        return "job"
    use = use_of(prose.text, start, end, is_bold=_is_bold(marks), has_twin=has_twin)
    # Each item of a list often has its own term in bold.
    return "job" if use != "stress" and paragraph.block.role == "item" and end - start <= _LONGEST_TERM else use


def _is_notation(source: str, mark: Mark, text: str, start: int, end: int) -> bool:
    """Marks that carry meaning: `2*3*4`, `__init__`, `List.**add**(x)`, a glob, a variable, a tag with attributes."""
    words, opener = text[start:end], mark.opener.of(source)
    return bool(
        _JOINED_BEFORE.search(text[max(start - 2, 0) : start])
        or _JOINED_AFTER.match(text, end)
        or re.match(r"[.,/_=)-]\S|[,)]", words)
        or re.search(r"\S[/_=(-]$", words[-2:])
        or (len(words) == 1 and words.isalpha() and words != "I" and mark.kind == "italic")
        or (opener == "__" and SPECIAL_NAME.fullmatch(words))
        or "=" in opener
    )
