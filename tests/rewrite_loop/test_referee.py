import msgspec
import pytest

from plainly import PlainlyError, Settings
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.referee.steps import start
from plainly.settings.rewrite import Rewrite
from plainly.settings.writer import WriterSettings

FAILING = "The lock expires after 30 minutes; the worker renews it."
REPAIRED = "The lock expires after 30 minutes. The worker renews it."
LONG = (
    "The scheduler reads the queue at the start of each minute and sends each open job to the first worker "
    "that has free memory and a healthy disk in the main region."
)


def begin(text, path="a.md", **options):
    return start(text, path, options.pop("settings", Settings()), **options)


def reasons(state):
    return " ".join(reason for refusal in state.refused for reason in refusal.reasons)


def test_only_failing_passages_are_open_and_safe_fixes_come_first():
    state = begin(f"# Locks\n\nThe worker doesn't wait.\n\n{FAILING}\n")
    assert [(passage.id, passage.line, passage.text) for passage in state.open_passages] == [("p1", 5, FAILING)]
    assert "does not wait" in state.text
    assert [finding.rule for finding in state.findings_before] == ["contraction", "semicolon"]


def test_without_normalize_the_writer_gets_the_safe_cases_too():
    state = begin("The worker doesn't wait.\n", settings=Settings(rewrite=Rewrite(normalize=False)))
    assert state.open_passages[0].text == "The worker doesn't wait."


def test_a_faithful_candidate_ends_the_loop_and_the_old_state_stays():
    first = begin(f"{FAILING}\n")
    second = record(first, {"p1": REPAIRED})
    assert (second.phase, second.attempt, second.text) == ("clean", 1, f"{REPAIRED}\n")
    assert (first.phase, first.attempt, first.text) == ("reworking", 0, f"{FAILING}\n")


def test_a_candidate_gets_the_safe_fixes():
    state = record(begin("The worker does not wait; it stops.\n"), {"p1": "The worker doesn't wait. It stops."})
    assert state.text == "The worker does not wait. It stops.\n"


@pytest.mark.parametrize(
    ("candidate", "reason"),
    [
        (REPAIRED.replace("30", "20"), "30 minutes"),
        ("", "empty"),
        (FAILING, "same as the passage"),
        (FAILING.replace("the worker", "then the worker"), "fewer findings"),
        (REPAIRED + "\x1b[2J", "control codes"),
        (REPAIRED * 20, "far longer"),
        ("The lock expires after 30 minutes (the worker renews it).", "parenthesis"),
        (f'"{FAILING}"', "quotation"),
        (f"`{FAILING}`", "code span"),
        (f"# {FAILING}", "structure"),
        (f"> {FAILING}", "structure"),
        (f"```\n{FAILING}", "structure"),
        (f"<!-- plainly-disable-next-line semicolon -->\n\n{FAILING}", "structure"),
        ("The lock expires after 30 minutes. <!-- the worker renews it -->", "markup"),
    ],
)
def test_a_bad_candidate_is_refused_with_its_reason(candidate, reason):
    text = f"{FAILING}\n\nThe end is here.\n"
    state = record(begin(text), {"p1": candidate})
    assert (state.text, state.phase) == (text, "reworking")
    assert reason in reasons(state)
    assert state.open_passages[0].refusal == state.refused[0].reasons


def test_one_candidate_that_breaks_the_structure_does_not_take_the_others_with_it():
    state = record(begin(f"{FAILING}\n\n{FAILING}\n\n{FAILING}\n"), {"p1": REPAIRED, "p2": "~~~", "p3": REPAIRED})
    assert state.text == f"{REPAIRED}\n\n{FAILING}\n\n{REPAIRED}\n"
    assert [refusal.id for refusal in state.refused] == ["p2"]


def test_the_guard_compares_with_the_original_and_the_best_version_stays():
    state = begin("The job runs for 5 minutes; it stops; the log closes.\n")
    better = record(state, {"p1": "The job runs for 5 minutes. It stops; the log closes."})
    drifted = record(better, {"p1": "The job runs for some minutes. It stops; the log closes."})
    assert better.phase == "reworking"
    assert drifted.text == better.text != state.text
    assert "5 minutes" in reasons(drifted)


def test_the_cap_ends_the_loop():
    state = begin(f"{FAILING}\n", settings=Settings(rewrite=Rewrite(max_attempts=2)))
    state = record(record(state, {}), {"p9": "Text."})
    assert (state.phase, state.clean) == ("exhausted", False)
    assert '"p9"' in reasons(state)
    with pytest.raises(PlainlyError, match="exhausted"):
        record(state, {"p1": REPAIRED})


def test_a_change_of_strength_is_listed_for_review():
    state = record(begin("Two jobs may not overlap.\n"), {"p1": "Two jobs must not overlap."})
    assert state.phase == "clean"
    assert [(review.id, "may not" in review.message) for review in state.to_review] == [("p1", True)]


def test_a_finding_on_the_whole_text_is_reported_and_never_sent():
    state = begin("The job runs.\n\n" * 100, settings=Settings(profile="chat"))
    assert [finding.rule for finding in state.findings] == ["word-budget"]
    assert (state.open_passages, state.phase) == ([], "exhausted")


def test_a_suppressed_finding_stays():
    text = "<!-- plainly-disable-next-line banned-modal -->\nThe lock may expire; the worker renews it.\n"
    state = begin(text)
    assert [finding.rule for finding in state.open_passages[0].findings] == ["semicolon"]
    assert '"may"' in reasons(record(state, {"p1": "The lock can expire. The worker renews it."}))
    assert record(state, {"p1": "The lock may expire. The worker renews it."}).phase == "clean"


def test_a_clean_passage_sent_on_purpose_must_only_gain_no_finding():
    state = begin("The worker renews the lock. The job continues.\n", all_passages=True)
    assert state.phase == "reworking"
    assert "adds a finding" in reasons(record(state, {"p1": "The worker renews the lock; the job continues."}))
    assert record(state, {"p1": "The worker renews the lock, and the job continues."}).text.count(", and") == 1
    assert record(state, {"p1": state.open_passages[0].text}).phase == "clean"


def test_old_findings_stay_out_of_scope():
    text = f"The first job may wait, and it doesn't fail.\n\n{FAILING}\n"
    state = begin(text, choose=lambda report: [finding for finding in report.findings if finding.line > 1])
    state = record(state, {"p1": REPAIRED})
    assert (state.phase, state.text) == ("clean", text.replace(FAILING, REPAIRED))


def test_a_candidate_must_not_cause_a_finding_in_another_passage():
    settings = Settings(rules={"synonym-rotation": "error"})
    text = "You should test the backup.\n\nCheck the disk. Check the log.\n"
    state = record(begin(text, settings=settings), {"p1": "You must test and verify the backup."})
    assert state.text == text


def test_the_state_survives_json_and_holds_no_writer():
    settings = Settings(writer=WriterSettings(command="secret-program"))
    state = record(begin(f"{FAILING}\n\n{LONG}\n", settings=settings), {"p1": REPAIRED, "p2": "No."})
    data = msgspec.json.encode(state)
    assert msgspec.json.decode(data, type=State) == state
    assert b"secret-program" not in data


@pytest.mark.parametrize(
    ("path", "source", "candidate"),
    [
        (
            "a.c",
            "/* The lock expires; the worker renews it. */\nint a;\n",
            "The lock expires. */ The worker renews it.",
        ),
        ("a.c", "// The lock expires; the worker renews it.\nint a;\n", "The lock expires. The worker renews it. \\"),
        (
            "a.py",
            'def f():\n    """The lock expires; the worker renews it."""\n',
            'The lock expires."""; """The worker renews it.',
        ),
        (
            "a.html",
            "<p>The lock expires; the worker renews it.</p>\n",
            "The lock expires.</p><script>The worker renews it.",
        ),
    ],
)
def test_a_candidate_cannot_escape_into_the_code(path, source, candidate):
    state = record(begin(source, path), {"p1": candidate})
    assert state.text == source
    assert state.refused


def test_a_word_that_cannot_start_a_line_does_not_push_the_line_past_its_width():
    text = "The log of each worker in the main region is full; then use the\n:attr:`size` of the log to stop the job.\n"
    new = "The log of each worker in the main region is full. Then use the :attr:`size` of the log to stop the job."
    lines = record(begin(text, "a.rst"), {"p1": new}).text.splitlines()
    assert lines == ["The log of each worker in the main region is full. Then use", f"the {text.splitlines()[1]}"]


FIXED_TOO = f"The worker doesn't wait. It is the case that the job stops.\n\n{FAILING}\n"


def test_a_passage_that_the_safe_fixes_made_clean_goes_along_and_needs_no_answer():
    state = begin(FIXED_TOO)
    assert [passage.id for passage in state.offered_passages] == ["s1", "p1"]
    assert record(state, {"p1": REPAIRED}).phase == "clean"
    assert [passage.id for passage in record(state, {}).offered_passages] == ["p1"]
    assert begin(FIXED_TOO.replace(FAILING, REPAIRED)).offered_passages == []


@pytest.mark.parametrize(("new", "is_taken"), [("The job stops.", True), ("The job stops; it ends.", False)])
def test_the_rewrite_of_such_a_passage_gets_each_check_and_no_second_attempt(new, is_taken):
    state = record(begin(FIXED_TOO), {"p1": REPAIRED, "s1": f"The worker does not wait. {new}"})
    assert (state.phase, new in state.text, bool(state.refused)) == ("clean", is_taken, not is_taken)
