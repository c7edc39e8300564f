import pytest

import plainly
from plainly import Answer, Settings
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee.leaving import Plea, by_reason
from plainly.rewrite_loop.referee.steps import settle, start
from plainly.rewrite_loop.sessions.submission import record_submission

WHY = "A rule of a convention or a policy."
RULE = "Names should be short; the tool cuts long ones.\n"
REPAIRED = "Names should be short. The tool cuts long ones."
LONG = (
    "Each worker should read the queue at the start of each minute and send each open job to the first host "
    "that has free memory and a healthy disk in the main region.\n"
)


def left_rules(state):
    return [finding.rule for finding, _ in state.left]


def answer(text, rewrite=None, words="should"):
    return record(start(text, "a.md", Settings()), {"p1": rewrite} if rewrite else {}, [Plea("p1", words, WHY)])


def test_a_left_finding_stays_a_finding_and_the_rest_is_repaired():
    state = answer(RULE, REPAIRED)
    assert (state.text, state.phase, state.clean, state.refused) == (f"{REPAIRED}\n", "exhausted", False, [])
    assert [(finding.words, why) for finding, why in state.left] == [("should", WHY)]


@pytest.mark.parametrize("rewrite", [None, "Names should be short."])
def test_a_passage_with_only_left_findings_needs_no_new_text(rewrite):
    state = answer("Names should be short.\n", rewrite)
    assert (state.phase, state.refused) == ("exhausted", [])


def test_a_warning_beside_a_left_finding_can_be_repaired():
    new = "Names should be short. The tool cuts long ones."
    assert answer("Names should be short. Long ones are cut by the tool.\n", new).text == f"{new}\n"


def test_the_next_request_asks_only_for_the_rest():
    state = answer(RULE, "Names should be long. The tool cuts short ones after 5 days.")
    assert (state.text, state.phase) == (RULE, "reworking")
    prompt = build_requests(state)[0].prompt
    assert ("(semicolon)" in prompt, "(banned-modal)" in prompt) == (True, False)
    assert 'You left these, so keep them: "should".' in prompt
    assert record(state, {"p1": REPAIRED}).phase == "exhausted"


def test_a_left_word_cannot_multiply():
    text = "Names should be short and clear.\n"
    assert answer(text, "Names should be short. Names should be clear.").text == text


def test_a_writer_cannot_leave_a_finding_that_it_adds():
    text = "The log is full; the job fails.\n"
    state = answer(text, "The log is full. The job should fail.")
    assert (state.text, state.left, state.phase) == (text, [], "reworking")
    assert 'No error of the passage has the words "should".' in state.open_passages[0].refusal


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("should", ["banned-modal"]),
        ("Should", ["banned-modal"]),
        ("worker should read", ["banned-modal"]),
        ("banned-modal", ["banned-modal"]),
        ("Each worker should read ...", ["long-sentence"]),
        (LONG, ["long-sentence"]),
        ("queue", []),
        ("", []),
    ],
)
def test_the_words_name_one_kind_of_finding(words, rules):
    assert left_rules(answer(LONG, words=words)) == rules


def test_a_leave_needs_a_reason():
    state = record(start(RULE, "a.md", Settings()), {}, [Plea("p1", "should", " ")])
    assert (state.left, state.refused[0].reasons) == ([], ('To leave "should", give a reason.',))


def test_a_writer_leaves_with_a_tag_and_gets_no_second_request():
    class Writer:
        requests = 0

        def write(self, request):
            self.requests += 1
            return Answer(f'<leave id="p1" words="should">{WHY}</leave>')

    writer = Writer()
    result = plainly.rewrite("Names should be short.\n", writer=writer)
    assert (writer.requests, result.clean, result.refused) == (1, False, [])
    assert result.left == [(result.findings[0], WHY)]


def test_the_reason_outlives_a_choice_among_the_changes():
    state = answer(RULE, REPAIRED)
    assert left_rules(settle(state, state.text)) == ["banned-modal"]


def test_two_spellings_of_a_reason_are_one_group():
    (left,) = answer(RULE).left
    groups = by_reason([("a.md", left), ("b.md", left._replace(why=WHY.lower().rstrip(".")))])
    assert [(why, len(findings)) for why, findings in groups.items()] == [(WHY, 2)]


@pytest.mark.parametrize(
    "tag",
    [
        '<leave words="should" id="p1">Why.</leave>',
        "<leave id=p1 words=should>\nWhy.\n</leave>",
        '<leave id="p1" words="should" why="Why." />',
        """<leave id='p1' rule="banned-modal" words='"should" "may"'>Why.</leave>""",
        '<leave id="p1" words="Names "should" be">Why.</leave>',
    ],
)
def test_a_leave_tag_in_each_form_is_read(tag):
    [state] = record_submission([start("Names should be short.\n", "a.md", Settings())], tag)
    assert [why for _, why in state.left] == ["Why."]


@pytest.mark.parametrize("broken", ['<rewrite id="p1">Not closed.', '<leave id="p1">No words.</leave>'])
def test_a_broken_tag_beside_a_whole_one_uses_no_attempt(broken):
    with pytest.raises(plainly.PlainlyError, match=f"not whole: {broken[:15]}"):
        record_submission([start(RULE, "a.md", Settings())], f'{broken}\n<rewrite id="p1">{REPAIRED}</rewrite>')
