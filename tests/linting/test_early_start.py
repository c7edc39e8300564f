import multiprocessing
import os

import pytest

from plainly.linting import early_start
from plainly.linting.early_start import early_host, findings_folder
from tests.support.command import plainly
from tests.support.repository import OLD, save

pytestmark = pytest.mark.skipif(not early_start.FORKS, reason="only with a fork the model has a host")


@pytest.fixture(autouse=True)
def two_cores(project, monkeypatch):
    monkeypatch.setattr(early_start, "cores", lambda: 2)
    save({"docs/a.md": OLD})


@pytest.mark.parametrize(
    ("command", "has_cache", "hosts"),
    [
        ("lint", False, 1),
        ("lint --json docs", False, 1),
        ("lint --no-cache", True, 1),
        ("lint", True, 0),
        ("lint docs/a.md", False, 0),
        ("lint -", False, 0),
        ("lint -j1", False, 0),
        ("lint --jobs=1", False, 0),
        ("fix", False, 0),
    ],
)
def test_only_a_lint_that_can_be_large_and_uncached_gets_a_host(command, has_cache, hosts):
    if has_cache:
        os.makedirs(findings_folder())
    before = set(multiprocessing.active_children())
    with early_host(command.split()):
        assert len(set(multiprocessing.active_children()) - before) == hosts
    assert set(multiprocessing.active_children()) <= before


def test_a_small_run_ends_the_host():
    before = set(multiprocessing.active_children())
    with early_host(["lint"]):
        assert plainly("lint").code == 1
        assert set(multiprocessing.active_children()) <= before
