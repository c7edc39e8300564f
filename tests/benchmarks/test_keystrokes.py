from itertools import islice

import pytest

from benchmarks.keystrokes import Typist, page_of
from plainly.errors import PlainlyError
from tests.support.command import bare_environment
from tests.support.editing import start_editor


def test_the_page_ends_with_the_paragraph_that_has_enough_words():
    assert page_of(["One two three.\n\n```\nno words\n```", "Four five.\n\nSix."], 4).word_count == 5
    with pytest.raises(PlainlyError, match="needs 9"):
        page_of(["One two three."], 9)


def test_the_typing_makes_a_finding_and_takes_it_back(project):
    with start_editor(project, bare_environment(), "--select", "contraction") as editor:
        typist = Typist(editor, (project / "a.md").as_uri(), page_of(["The job runs.\n\nIt stops."], 5))
        counts = "".join(str(len(typist.findings)) for _ in islice(typist.keystrokes(), 70))
    assert counts.strip("0") and set(counts.strip("0")) == {"1"} and counts.endswith("0")
