import pytest

from plainly.errors import PlainlyError
from plainly.gates.events import AskStatus, Hold, HoldAnswer, Prompt, Reply, Start, Stop
from plainly.gates.verdict import Score
from tests.support.command import ROOT
from tests.support.gate_texts import (
    CLEAN_PASSAGE,
    CLEAN_REPLY,
    FAULTY_PASSAGE,
    FAULTY_REPLY,
    UNFAITHFUL_PASSAGE,
    rewrite_of,
)

HALF_REPAIRED = FAULTY_PASSAGE.replace("; the server", ". The server")


@pytest.fixture
def strict(gates):
    gates.configure('gates.mode = "strict"')
    return gates


def test_feedback_comes_once_with_the_next_prompt(gates):
    gates(Start())
    verdict = gates(Stop(FAULTY_REPLY))
    assert (verdict.retry, verdict.context, verdict.status.score) == ("", "", Score(43, 2, 0))
    assert verdict.status.badge == "plainly on · 2 errors, 0 warnings in 43 words"
    assert "2 errors in your last reply" not in gates(Prompt(), session="two").context
    assert "2 errors in your last reply" in gates(Prompt()).context
    assert gates(Prompt()).context == ""


@pytest.mark.parametrize(
    ("setting", "fails"),
    [
        ("min-words = 43", True),
        ("min-words = 44", False),
        ("min-errors = 3", False),
        ("max-error-rate = 4.6", True),
        ("max-error-rate = 4.7", False),
        ("enabled = false", False),
    ],
)
def test_thresholds(gates, setting, fails):
    gates.configure(f'[gates]\nmode = "strict"\n[gates.reply]\n{setting}')
    assert bool(gates(Stop(FAULTY_REPLY)).retry) == fails


def test_replies_can_use_a_profile_of_the_user(gates):
    gates.configure('gates.reply.profile = "mine"\n[profiles.mine]\nextends = "chat"\nrules.semicolon = "warning"')
    assert gates(Stop(FAULTY_REPLY)).status.score == Score(43, 0, 2)


def test_stop_is_refused_twice_and_then_passes(strict):
    verdicts = []
    for _ in range(4):
        strict(Prompt())  # Some hosts send the retry back as a prompt.
        verdicts.append(strict(Stop(FAULTY_REPLY)))
    assert [bool(verdict.retry) for verdict in verdicts] == [True, True, False, True]
    assert verdicts[2].notice == "plainly: the reply still has 2 errors after 2 rewrites."


def test_reply_and_stop_can_be_two_events(strict):
    assert not strict(Reply(FAULTY_REPLY)).retry
    assert "2 errors in your last reply" in strict(Stop()).retry
    assert not strict(Stop()).retry


def test_finding_on_the_whole_text_never_holds_a_reply(gates):
    gates.configure('limits.reply-words = 20\n[gates]\nmode = "strict"\nreply.min-errors = 1')
    verdict = gates(Hold(CLEAN_REPLY))
    assert (verdict.reply, verdict.status.score.errors) == (CLEAN_REPLY, 1)
    assert not gates(Stop(CLEAN_REPLY), session="two").retry


def test_only_strict_mode_holds(gates):
    assert not gates(AskStatus()).status.holds_replies
    assert gates(Hold(FAULTY_REPLY)).reply == FAULTY_REPLY
    assert gates(AskStatus(), PLAINLY_MODE="strict").status.holds_replies


def test_hold_asks_only_for_the_failing_passage(strict):
    question = strict(Hold(FAULTY_REPLY)).question
    assert f'<passage id="p1">\n{FAULTY_PASSAGE}\n</passage>' in question.prompt
    assert question.prompt.count("<passage") == 1
    verdict = strict(HoldAnswer(rewrite_of(CLEAN_PASSAGE)))
    assert (verdict.reply, verdict.notice, verdict.status.score.errors) == (CLEAN_REPLY, "", 0)


def test_safe_fixes_need_no_model(strict):
    draft = f"{CLEAN_REPLY} Don't wait, and don't stop."
    assert strict(Hold(draft)).reply == f"{CLEAN_REPLY} Do not wait, and do not stop."


def test_after_two_rewrites_the_best_faithful_version_shows_and_the_stop_passes(strict):
    strict(Hold(FAULTY_REPLY))
    assert strict(HoldAnswer(rewrite_of(HALF_REPAIRED))).question
    shown = strict(HoldAnswer(rewrite_of(UNFAITHFUL_PASSAGE))).reply
    assert shown == FAULTY_REPLY.replace(FAULTY_PASSAGE, HALF_REPAIRED)
    assert not strict(Stop(FAULTY_REPLY)).retry
    assert strict(Stop(FAULTY_REPLY)).retry


def test_attempt_with_several_questions(gates):
    gates.configure('gates.mode = "strict"\nrewrite.passages-per-request = 1')
    gates(Hold(f"{FAULTY_REPLY}\n\n{FAULTY_PASSAGE}"))
    assert '<passage id="p2">' in gates(HoldAnswer(CLEAN_PASSAGE)).question.prompt
    assert gates(HoldAnswer(CLEAN_PASSAGE)).reply == f"{CLEAN_REPLY}\n\n{CLEAN_PASSAGE}"


def test_an_answer_with_no_rewrite_gets_feedback(strict):
    strict(Hold(FAULTY_REPLY))
    assert "The answer had no rewrite tag" in strict(HoldAnswer('<rewrite id="p1">The cache')).question.prompt


def test_a_hold_that_the_first_release_stored_goes_on(strict, home):
    strict(Hold(FAULTY_REPLY))
    (session,) = home.glob(".local/state/plainly/host-sessions/*.json")
    session.write_bytes((ROOT / "tests/data/host-session-with-a-hold.json").read_bytes())
    assert strict(HoldAnswer(CLEAN_PASSAGE)).reply == f"{CLEAN_REPLY}\n\n{CLEAN_PASSAGE}"


def test_model_that_fails_gives_the_original_and_one_line(strict):
    draft = f"{FAULTY_REPLY} Don't wait."
    strict(Hold(draft))
    verdict = strict(HoldAnswer(None))
    assert (verdict.reply, verdict.notice) == (
        draft,
        "plainly: the model gave no rewrite, so this reply is the original.",
    )


def test_no_text_of_a_reply_stays_after_its_hold(strict, home):
    strict(Hold(FAULTY_REPLY))
    strict(HoldAnswer(rewrite_of(CLEAN_PASSAGE)))
    assert not any(b"cache" in path.read_bytes() for path in home.rglob("*.json*"))
    with pytest.raises(PlainlyError, match="No reply waits"):
        strict(HoldAnswer("late"))
