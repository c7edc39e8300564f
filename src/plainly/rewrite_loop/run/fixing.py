"""The fixes that need no model, over many files."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainly.errors import PlainlyError
from plainly.normalizer import normalize
from plainly.oracle.finding import Finding
from plainly.oracle.finding_json import finding_json
from plainly.project.collection import Collected
from plainly.project.source import Source
from plainly.rewrite_loop.run.file_writes import needs_write, write_file
from plainly.rewrite_loop.run.result_json import count_levels, file_json


class FixedFile(NamedTuple):
    source: Source
    proposed: str
    written: bool
    text: str  # What `findings` are about: the proposed text, or the old one if the write failed.
    fixes: int
    findings: list[Finding]

    @property
    def is_clean(self) -> bool:
        return not any(self.source.settings.blocks(finding.severity) for finding in self.findings)


def fix_each(collected: Collected, *, unsafe: bool, write: bool) -> Iterator[FixedFile]:
    """A source that fails adds to the errors of `collected`, and does not stop the others."""
    for source in collected.sources:
        try:
            result = normalize(
                source.text, source.name, source.settings, kind=source.kind, unsafe=unsafe, choose=source.choose
            )
        except PlainlyError as error:
            collected.errors.append(str(error))
            continue
        collected.skipped_paragraphs.update(result.report.document.skipped)
        written = write and write_file(source, result.text, collected.errors)
        if write and not written and needs_write(source, result.text):
            yield FixedFile(source, result.text, written, source.text, 0, source.findings())
        else:
            yield FixedFile(source, result.text, written, result.text, len(result.fixed), result.findings)


def fix_json(files: Sequence[FixedFile]) -> dict[str, object]:
    """The keys are public."""
    left = [finding for file in files for finding in file.findings]
    return {
        "files": [file_json(file.source, file.proposed, file.written) for file in files],
        "findings": list(map(finding_json, left)),
        "summary": {"files": len(files), "fixed": sum(file.fixes for file in files), **count_levels(left)},
    }
