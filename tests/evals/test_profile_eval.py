"""The profile eval, with a scripted reader."""

import sys

from click.testing import CliRunner

from evals.profile.__main__ import command
from tests.support.repository import save

READER = r"""
import re, sys
prompt = sys.stdin.read()
assert "slop-word" not in prompt
for number, case in re.findall(r'<case number="(\d+)">(.*?)</case>', prompt, re.DOTALL):
    print(f"{number}: {'useful' if '⟦utilize⟧' in case else 'wrong'}, a reason")
"""


def test_the_reading_counts_each_sentence_once_and_stores_no_text(project, home):
    save({"pages/a.md": "We utilize it. Copy the the file. Simply wait.\n", "pages/b.md": "We utilize it.\n"})
    save({home / "reader.py": READER})
    reader = ["--writer-command", f"{sys.executable} {home / 'reader.py'}", "--model", "script"]
    result = CliRunner().invoke(command, ["read", "pages", "--profile", "plain", "--results", "out", *reader])
    assert "| All | 2 | 1: 50%" in result.output and "| slop-word | 1 | 1: 100%" in result.output
    assert "utilize" not in (project / "out/labels.jsonl").read_text()


def test_the_slop_count_tells_errors_from_warnings(project):
    texts = ("We utilize it.", "Simply wait.", "Wait.")
    save({"slop.jsonl": "".join(f'{{"id": "{text}", "kind": "a", "text": "{text}"}}\n' for text in texts)})
    output = CliRunner().invoke(command, ["slop", "--data", "slop.jsonl", "--profile", "plain"]).output
    assert "| All | 3 | 1: 33% (6% to 79%) | 2: 67%" in output
