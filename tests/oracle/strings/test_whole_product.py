"""Fixes, the loop, the guard and suppression on each kind of string. The real readers judge the result."""

import json

import msgspec
import pytest

import plainly
from plainly.normalizer.directives import suppression_of
from plainly.oracle.engine import examine
from plainly.oracle.finding import apply_edits
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.referee.steps import start
from plainly.rewrite_loop.run.guarding import differences_between
from plainly.rewrite_loop.sessions.submission import record_submission
from tests.support.data_files import EXAMPLE, HOLDERS
from tests.support.notebooks import notebook
from tests.support.words import settings_of

SETTINGS = plainly.Settings()
FAILING = 'The "café" lock of the user\'s job in `C:\\jobs` expires after 30 minutes; the worker renews it.'
REPAIRED = FAILING.replace("; the", ". The")
each_holder = pytest.mark.parametrize("holder", HOLDERS.values(), ids=HOLDERS)


class Recorder:
    def __init__(self):
        self.prompts = []

    def write(self, request):
        self.prompts.append(request.prompt)
        return plainly.Answer(f'<rewrite id="p1">{REPAIRED}</rewrite>')


def words(text):
    return " ".join(text.split())


@each_holder
def test_a_finding_marks_its_words_in_the_file(holder):
    source = holder.write('The "café" pump is on and it runs all day in the cellar of the house\nbut it doesn’t stop.')
    (finding,) = plainly.lint(source, holder.name)
    marked = source.splitlines()[finding.line - 1][finding.column - 1 : finding.end_column - 1]
    assert marked in ("doesn’t", "doesn\\u2019t")
    assert (finding.words, finding.cell) == ("doesn't", 2 if holder.name == "a.ipynb" else None)


@each_holder
def test_the_fixes_are_those_of_the_same_markdown(holder):
    text = (
        'The "café" job has been started by the user\'s worker; it runs.\n\n'
        "- It doesn't stop, e.g. at night.\n\n```\nIt isn't prose.\n```\n\nThe `it isn't` flag can't change."
    )
    expected = plainly.fix(text, unsafe=True).text
    assert ";" not in expected and expected.count("n't") == 2
    assert words(holder.text_in(plainly.fix(holder.write(text), holder.name, unsafe=True).text)) == words(expected)


@each_holder
def test_a_writer_gets_the_text_with_no_escapes_and_no_data(holder):
    writer = Recorder()
    result = plainly.rewrite(holder.write(FAILING), holder.name, writer=writer, review=False)
    assert (result.clean, words(holder.text_in(result.text))) == (True, REPAIRED)
    assert f"\n{FAILING}\n" in writer.prompts[0] and EXAMPLE not in writer.prompts[0]


@each_holder
def test_the_loop_refuses_a_changed_fact_and_its_state_can_be_stored(holder):
    state = start(source := holder.write(FAILING), holder.name, SETTINGS)
    state = record(msgspec.json.decode(msgspec.json.encode(state), type=State), {"p1": REPAIRED.replace("30", "40")})
    assert state.text == source and "30" in state.refused[0].reasons[0]
    assert words(holder.text_in(record(state, {"p1": REPAIRED}).text)) == REPAIRED


@each_holder
def test_an_agent_can_record_the_whole_file(holder):
    (state,) = record_submission([start(holder.write(FAILING), holder.name, SETTINGS)], holder.write(REPAIRED))
    assert (state.clean, words(holder.text_in(state.text))) == (True, REPAIRED)


@pytest.mark.parametrize("style", ["notebook", "notebook with strings", "json", "double", "literal"])
def test_a_rewrite_can_add_a_list(style):
    holder, head = HOLDERS[style], "# Pumps\n\n"
    state = start(holder.write(head + "The job reads the queue; it sends the mail."), holder.name, SETTINGS)
    state = record(state, {"p1": "The job:\n\n- Reads the queue.\n- Sends the mail."})
    assert holder.text_in(state.text) == head + "The job:\n\n- Reads the queue.\n- Sends the mail."


@pytest.mark.parametrize(
    ("style", "answer", "mark"),
    [
        ("plain", "The flag is `a`: it is on.", ":"),
        ("plain", "`a` is the flag. It is on.", "`"),
        ("flow", "A, b.", ","),
    ],
)
def test_a_mark_that_breaks_a_string_with_no_quotes_is_refused(style, answer, mark):
    source = HOLDERS[style].write("The flag is on; it is `a`.")
    state = record(start(source, "a.yaml", SETTINGS), {"p1": answer})
    assert state.text == source and f'the mark "{mark}" breaks it' in state.refused[0].reasons[0]


def test_a_colon_before_a_tag_can_stay_in_a_string_with_no_quotes():
    text = "The pump is on; it has these parts:<ul><li>A valve</li></ul>"
    state = record(
        start(HOLDERS["plain"].write(text), "a.yaml", SETTINGS), {"p1": "The pump is on. It has these parts:"}
    )
    assert HOLDERS["plain"].text_in(state.text) == text.replace("; it", ". It")


@pytest.mark.parametrize(
    ("style", "text"), [("flow", "Use a pump e.g. a small one."), ("plain", "Basically, `run` starts it.")]
)
def test_no_fix_breaks_a_string_with_no_quotes(style, text):
    assert plainly.fix(text, unsafe=True).text != text
    assert plainly.fix(source := HOLDERS[style].write(text), "a.yaml", unsafe=True).text == source


@pytest.mark.parametrize("style", ["literal", "folded", "plain", "single"])
def test_a_fixed_paragraph_stays_as_narrow_as_it_was(style):
    line = "The pump doesn't stop and it doesn't start and it doesn't rest and"
    source = HOLDERS[style].write(f"{line}{' ' if style != 'literal' else chr(10)}" * 3 + "it runs.")
    fixed = plainly.fix(source, "a.yaml").text
    assert "doesn" not in fixed and words(HOLDERS[style].text_in(fixed)).count("does not") == 9
    assert max(map(len, fixed.splitlines())) <= max(map(len, source.splitlines()))


@pytest.mark.parametrize("style", ["folded", "plain", "single"])
def test_a_blank_line_that_is_only_a_wrap_gives_one_paragraph_with_its_indent(style):
    text = (
        "The lock of the job expires after 30 minutes and then\nthe queue takes it back; the worker renews it in time."
    )
    state = start(HOLDERS[style].write(text), "a.yaml", SETTINGS)
    assert state.passages[0].text == words(text)
    lines = record(state, {"p1": words(text).replace("; the", ". The")}).text.partition("  title")[0].splitlines()
    assert len(lines) > 3 and all(line.startswith("    ") for line in lines[3:]) and ";" not in lines[-1]


@each_holder
def test_the_guard_compares_the_prose_and_the_data(holder):
    def breaches(new):
        found = differences_between(old, new, holder.name, None, SETTINGS)
        return [(one.new_line, breach.kind) for one in found for breach in one.comparison.breaches]

    old = holder.write(FAILING)
    line = old[: old.index("The ")].count("\n") + 1
    assert breaches(holder.write(REPAIRED)) == []
    assert set(breaches(holder.write(REPAIRED.replace("30", "40")))) == {(line, "number")}
    changed = old.replace("is data", "is code", 1)
    assert breaches(changed) == [(changed[: changed.index("is code")].count("\n") + 1, "code")]


def test_the_guard_does_not_compare_the_outputs_of_a_notebook():
    old = json.loads(notebook(("markdown", FAILING), ("code", "print(1)")))
    new = json.loads(json.dumps(old))
    new["cells"][1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": ["1\n"]}]
    assert differences_between(json.dumps(old), json.dumps(new), "a.ipynb", None, SETTINGS) == []


@each_holder
@pytest.mark.parametrize(
    "text", ["Don't wait.", "The pump is on.\n\nIt runs all day and\nit doesn't stop.\nIt is old."]
)
def test_a_directive_from_the_editor_silences_its_finding(holder, text):
    settings = settings_of(select=["contraction", "invalid-suppression"])
    report = examine(source := holder.write(text), holder.name, settings)
    suppressed = apply_edits(source, suppression_of(report.findings[0], report.document, settings))
    assert plainly.lint(suppressed, holder.name, settings=settings) == []
    assert words(plainly.fix(suppressed, holder.name).text) == words(suppressed)
    shown = "".join(part.partition("<!--")[0] for part in holder.text_in(suppressed).split("-->"))
    assert words(shown) == words(text)
