"""Joins the answers of the readers with the key."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from evals.common.intervals import wilson
from evals.common.records import read_records
from evals.common.tables import markdown_table
from evals.reading.readers import Label
from evals.reading.sheets import KEY, Entry
from evals.reading.sizes import SIZES, ArmSizes, PageSizes
from plainly.errors import PlainlyError


def report(folder: Path) -> str:
    entries = read_records(folder / KEY, Entry)
    labels = {label.id: label for path in sorted(folder.glob("answers-*.jsonl")) for label in read_records(path, Label)}
    if missing := [entry.id for entry in entries if entry.id not in labels]:
        raise PlainlyError(f"{folder}: {len(missing)} edits have no answer, such as id {missing[0]}.")
    groups = {"All edits": entries, "Edits of passages with an error": [one for one in entries if one.had_error]}
    for kind in sorted({_kind(entry.page) for entry in entries} - {""}):
        groups[f"Edits in {kind}"] = [entry for entry in entries if _kind(entry.page) == kind]
    parts = [f"## {title}\n\n{_label_table(some, labels)}" for title, some in groups.items()]
    if (folder / SIZES).exists():
        arms = read_records(folder / SIZES, ArmSizes)
        parts += [f"## The pages\n\n{_page_table(arms)}", f"## Effort\n\n{_effort_table(arms)}"]
    if models := sorted({label.model for label in labels.values()} - {""}):
        parts.append(f"Readers: {', '.join(models)}.")
    return "\n\n".join(parts)


def _kind(page: str) -> str:
    """The top folder of a page."""
    return page.partition("/")[0] if "/" in page else ""


def _label_table(entries: Sequence[Entry], labels: Mapping[int, Label]) -> str:
    rows = []
    for arm in sorted({entry.arm for entry in entries}):
        own = [labels[entry.id] for entry in entries if entry.arm == arm]
        counts = [
            sum(label.quality == "better" for label in own),
            sum(label.quality == "worse" for label in own),
            sum(label.meaning == "changed" for label in own),
            sum(label.merge for label in own),
        ]
        rows.append([arm, len(own), *(f"{count}: {wilson(count, len(own)).show('.1%')}" for count in counts)])
    return markdown_table(["Arm", "Edits", "Better", "Worse", "Meaning changed", "Merged"], rows)


def _page_table(arms: Sequence[ArmSizes]) -> str:
    rows = []
    for arm in arms:
        rows.append([arm.arm, "all", *_totals(arm.pages)])
        for kind in sorted({_kind(one.page) for one in arm.pages} - {""}):
            rows.append([arm.arm, kind, *_totals([one for one in arm.pages if _kind(one.page) == kind])])
    return markdown_table(["Arm", "Pages", "Words changed", "Errors before", "Errors after"], rows)


def _totals(pages: Sequence[PageSizes]) -> list[object]:
    changed, words = sum(one.changed_words for one in pages), sum(one.words for one in pages)
    errors = [sum(one.errors_before for one in pages), sum(one.errors_after for one in pages)]
    return [f"{changed:,} of {words:,}: {changed / max(words, 1):.1%}", *errors]


def _effort_table(arms: Sequence[ArmSizes]) -> str:
    rows = []
    for arm in arms:
        if effort := arm.effort:
            counts = effort.usage.input_tokens, effort.usage.output_tokens
            tokens = [f"{'about ' * effort.is_estimate}{count:,}" for count in counts]
            rows.append([arm.arm, effort.model, effort.commit, *tokens])
    return markdown_table(["Arm", "Model", "Commit", "Input tokens", "Output tokens"], rows)
