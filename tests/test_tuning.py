import subprocess
import sys

import pytest

from tests.support.command import bare_environment
from tests.support.repository import save

PROBE = """
import gc, os, sys, plainly, plainly.tuning
if sys.argv[1] == "own":
    plainly.tuning.own_process()
print(plainly.lint("The file was deleted by the job.")[0].rule, gc.isenabled(), "OPENBLAS_NUM_THREADS" in os.environ)
print("spacy.cli" in sys.modules, gc.get_freeze_count() > 10_000)
import catalogue, pydantic.v1
print("plain entry points:", hasattr(catalogue.AVAILABLE_ENTRY_POINTS, "select"))
"""


@pytest.mark.parametrize(("mode", "state"), [("own", "False True"), ("guest", "cupy loads\nTrue False")])
def test_only_our_own_process_gets_tuned(mode, state, project):
    save({"cupy.py": "print('cupy loads')\nraise ImportError"})
    command = [sys.executable, "-c", PROBE, mode]
    done = subprocess.run(command, env=bare_environment(), capture_output=True, text=True, timeout=120, check=True)
    assert set(done.stdout.splitlines()) == {
        "passive-voice True False",
        f"plain entry points: {mode == 'guest'}",
        *state.splitlines(),
    }
