import random
import re

import pytest
from click.testing import CliRunner

from benchmarks import hooks
from benchmarks.drafts import new_draft
from plainly.errors import PlainlyError


def test_report_has_each_figure_and_leaves_the_home_alone(home):
    result = CliRunner().invoke(hooks.main, ["--rounds", "1", "--requests", "10"])
    assert result.exit_code == 0, result.output
    assert len(re.findall(r"\d ms, [\d.]+ times, .* \| at most .* \| (?:met|missed) \|", result.output)) == 4
    assert re.search(r"Memory after 10 requests \| [1-9]\d+ MB", result.output)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("settings", ["[gates\n", '[gates]\nmode = "off"\n'])
def test_hook_that_judges_nothing_gives_no_figure(settings):
    with hooks.installed() as bench:
        (bench.project / "plainly.toml").write_text(settings)
        with pytest.raises(PlainlyError, match="did not judge"):
            hooks.measure_speed(bench, 1)


def test_drafts_share_no_sentence():
    chance = random.Random(0)
    drafts = [new_draft(hooks.WORDS, chance) for _ in range(20)]
    sentences = [sentence for draft in drafts for sentence in re.split(r"(?<=\.)\s+", draft.strip())]
    assert len(set(sentences)) == len(sentences)
    assert all(hooks.WORDS <= len(draft.split()) < hooks.WORDS + 20 for draft in drafts)
