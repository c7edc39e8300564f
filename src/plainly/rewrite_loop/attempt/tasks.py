"""What a writer or an agent reads about each open passage."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from plainly.oracle.finding import Finding
from plainly.rewrite_loop.referee.leaving import WORDS_OF_AN_OPENING, is_wide
from plainly.rewrite_loop.referee.safe_fixes import fixes_in
from plainly.rewrite_loop.referee.state import Passage, State, findings_in

OUR_TAGS = re.compile(r"</?(?:rewrite|leave|passage|findings|page)(?:-(\d+))?\b")


class Remark(NamedTuple):
    """The findings of one passage that have the same thing to say."""

    rule: str
    is_warning: bool
    places: list[str]
    message: str  # Empty if an earlier remark had it.


class Task(NamedTuple):
    passage: Passage
    warnings: list[Finding]
    fixes: list[str]
    refused_text: str
    remarks: Sequence[Remark] = ()

    @property
    def all_text(self) -> str:
        return " ".join([self.passage.text, *self.passage.refusal, *self.fixes, self.refused_text])

    @property
    def left_words(self) -> list[str]:
        return _places_of(finding for finding, _ in self.passage.left)

    @property
    def error_words(self) -> list[str]:
        return _places_of(self.passage.open_findings)

    @property
    def warning_words(self) -> list[str]:
        return _places_of(self.warnings)


def tasks_of(state: State) -> list[Task]:
    _, spans = state.spliced({})
    fixes, refused = state.safe_fixes, {one.id: one.text for one in state.refusals if one.text}
    return [
        Task(
            passage,
            [one for one in findings_in(state.findings, spans[passage.id]) if not state.settings.blocks(one.severity)],
            list(dict.fromkeys(map(str, fixes_in(fixes, passage.span)))),
            refused.get(passage.id, "") if passage.refusal else "",
        )
        for passage in state.offered_passages
    ]


def with_remarks(tasks: Iterable[Task]) -> list[Task]:
    """No message comes twice. Two warnings are the same if they differ only in the words at fault."""
    said: set[tuple[str, str]] = set()
    return [task._replace(remarks=list(_remarks(task, said))) for task in tasks]


def tag_suffix(texts: Iterable[str]) -> str:
    """A text that holds our tags gets tags with a number that it does not hold, so it cannot close its own frame."""
    taken = {number for text in texts for number in OUR_TAGS.findall(text)}
    return f"-{next(number for number in count(2) if str(number) not in taken)}" if taken else ""


def _remarks(task: Task, said: set[tuple[str, str]]) -> Iterator[Remark]:
    for findings, is_warning in ((task.passage.open_findings, False), (task.warnings, True)):
        groups: dict[tuple[str, str], list[Finding]] = {}
        for one in findings:
            gist = one.message.replace(one.words, "") if is_warning else one.instruction
            groups.setdefault((one.rule, gist), []).append(one)
        for key, group in groups.items():
            yield Remark(group[0].rule, is_warning, _places_of(group), "" if key in said else group[0].instruction)
            said.add(key)


def _places_of(findings: Iterable[Finding]) -> list[str]:
    return list(dict.fromkeys(map(place_of, findings)))


def place_of(finding: Finding) -> str:
    if not is_wide(finding) and not finding.only_points:
        return finding.words
    words = finding.context if finding.only_points else finding.words
    return f"{' '.join(words.split()[:WORDS_OF_AN_OPENING])} ..."
