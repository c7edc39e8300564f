"""The replay of a working day, with a scripted reader."""

import sys

import pytest
from click.testing import CliRunner

from evals.common import DATA
from evals.day.__main__ import command
from evals.day.days import read_day
from plainly.errors import PlainlyError
from tests.support.gate_texts import CLEAN, FAULTY, FIXABLE
from tests.support.notebooks import notebook

DAY = f"""
files = {{ "a.md" = "{CLEAN.strip()}", "a.ipynb" = '''{notebook(("markdown", "One."))}''' }}

[[turns]]
prompt = "Work."
reply = "Done."
calls = [
    {{ tool = "Write", path = "b.md", content = "{FIXABLE.strip()}" }},
    {{ tool = "Edit", path = "b.md", old = "Don't restart", new = "Restart" }},
    {{ tool = "NotebookEdit", path = "a.ipynb", mode = "replace", cell_id = "c0", content = "A; b" }},
    {{ tool = "Bash", command = "grep 'A; b' a.ipynb" }},
    {{ tool = "mcp__files__write_file", path = "c.md", content = "{FAULTY.strip()}" }},
    {{ tool = "Write", path = "a.py", content = "# It is mine; it waits." }},
    {{ tool = "Bash", command = "false" }},
]
"""
# It calls the calls 1, 3, 5 and 7 bad, and it finds each objection justified but that to call 3.
READER = r"""
import re, sys
prompt = sys.stdin.read()
for number, call in re.findall(r'<call number="(\d+)">(.*?)</call>', prompt, re.DOTALL):
    if "<objection>" in call:
        print(f"{number}: {'no, it is a list' if number == '3' else 'yes'}")
    elif "<objection>" not in prompt:
        print(f"{number}: {'yes, a fault' if int(number) % 2 else 'no'}")
"""


def evaluate(project, day=DAY, reader=READER):
    (project / "day.toml").write_text(day)
    (project / "reader.py").write_text(reader)
    options = ["--results", "out", "--model", "scripted", "--writer-command", f"{sys.executable} {project}/reader.py"]
    return CliRunner().invoke(command, ["day.toml", *options], catch_exceptions=False).output


def test_replay_counts_each_outcome_and_keeps_the_verdicts(project):
    report = evaluate(project)
    rows = dict(line.strip("| ").split(" | ", 1) for line in report.splitlines() if " | " in line)
    assert [rows[f"Calls {name}"] for name in ("denied", "repaired", "noted", "reported later", "that failed")] == [
        "1"
    ] * 5
    assert rows["Unjustified denials and repairs"].startswith("1 of 7")
    assert rows["Bad prose denied, repaired or reported"].startswith("3 of 4")
    assert (rows["Turns of the model added"], rows["day 3"], rows["day 7"]) == (
        "2",
        "denied | it is a list",
        "passed | a fault",
    )
    assert evaluate(project, reader="raise SystemExit(1)") == report


@pytest.mark.parametrize(
    ("day", "reader", "cause"),
    [
        (DAY.replace('"Bash"', '"Shell"'), READER, "not a valid day"),
        (DAY.replace('"a.md"', '"../../a.md"'), READER, "leads out of the throwaway folder"),
        (
            'files = {}\n[[turns]]\nprompt = ""\nreply = ""\ncalls = [{ tool = "Bash" }]',
            "print('2: no')",
            "no usable answer",
        ),
    ],
    ids=["tool", "path", "answer"],
)
def test_bad_input_gets_its_cause(project, day, reader, cause):
    with pytest.raises(PlainlyError, match=cause):
        evaluate(project, day, reader)


def test_denial_of_a_message_counts_for_its_draft(project):
    calls = '{ tool = "Write", path = "tmp/pr.md", content = "A; b" }'
    calls += ', { tool = "Bash", command = "gh pr create -F tmp/pr.md" }'
    report = evaluate(project, f'files = {{}}\n[[turns]]\nprompt = ""\nreply = ""\ncalls = [{calls}]')
    assert "| Bad prose denied, repaired or reported | 1 of 1" in report


def test_each_day_has_at_least_a_hundred_calls():
    days = [read_day(path) for path in (DATA / "days").glob("*.toml")]
    assert [sum(len(turn.calls) for turn in day.turns) >= 100 for day in days] == [True] * 6
