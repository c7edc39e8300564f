"""Whole files with their expected results marked in place, from tests/data/marked/.

A line `=== NAME | KIND` starts a file. A circled letter stands where a finding starts, and `⟦old→new⟧` is a fix.
"""

import re
from pathlib import Path
from typing import NamedTuple

RULES = {"ⓒ": "contraction", "ⓢ": "semicolon", "ⓜ": "banned-modal", "ⓛ": "latin-abbrev", "ⓦ": "long-sentence"}
_MARK = re.compile(f"[{''.join(RULES)}]")
_FIX = re.compile("⟦([^→]*)→([^⟧]*)⟧")


class Case(NamedTuple):
    name: str
    kind: str
    marked: str

    @property
    def text(self):
        return _FIX.sub(r"\1", _MARK.sub("", self.marked))

    @property
    def fixed(self):
        return _FIX.sub(r"\2", self.marked)

    @property
    def findings(self):
        """The rule, line and column of each mark."""
        return sorted(
            (RULES[mark[0]], number, len(_MARK.sub("", line[: mark.start()])) + 1)
            for number, line in enumerate(self.marked.removeprefix("\ufeff").split("\n"), 1)
            for mark in _MARK.finditer(line)
        )

    def label(self):
        return f"{self.kind}: {self.name}"


def _cases(name):
    text = (Path(__file__).parents[1] / "data/marked" / name).read_text("utf-8")
    parts = re.split(r"^=== (\S+) \| (.*)\n", text, flags=re.MULTILINE)
    return list(map(Case, parts[1::3], parts[2::3], parts[3::3]))


LINT_CASES = [*_cases("markup.cases"), *_cases("sentences.cases"), *_cases("source.cases")]
FIX_CASES = _cases("fixes.cases")
