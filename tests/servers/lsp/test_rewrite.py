"""The rewrite of the passage under the cursor, against the scripted API."""

import threading

import psutil
import pytest

from tests.support.command import bare_environment
from tests.support.editing import MODERN, Tab, faithful, method_is, start_editor
from tests.support.model_writers import passages_in, tagged
from tests.support.reviews import is_review
from tests.support.scripted_api import Failure, Hang

REWRITE = "Rewrite this passage with plainly"
TEXT = (
    "# Jobs\n\nThe job doesn't wait; it stops.\n\nThe `😀` lock doesn't last 30 s; it expires.\n\nThe queue is empty.\n"
)
REWRITTEN = TEXT.replace("doesn't last 30 s; it", "does not last 30 s. It")


def begin(tab, place="lock", title=REWRITE):
    """Gives the token of the progress."""
    tab.take(tab.actions(place)[title])
    asked = tab.editor.wait_for(method_is("window/workDoneProgress/create"))
    tab.editor.send({"id": asked["id"], "result": None})
    return asked["params"]["token"]


def accept_edit(tab, applied=True):
    asked = tab.editor.wait_for(method_is("workspace/applyEdit"))
    if applied:
        tab.apply(asked["params"]["edit"])
    tab.editor.send({"id": asked["id"], "result": {"applied": applied}})


def progress(editor):
    return [one["params"]["value"] for one in editor.unread if one.get("method") == "$/progress"]


def sent(api):
    return [text for one in api.requests if not is_review(one.user) for text in passages_in(one.user).values()]


def test_only_the_passage_under_the_cursor_changes_after_its_review(open_tab, editor, api):
    tab = open_tab("a.md", TEXT)
    begin(tab)
    accept_edit(tab)
    assert tab.message() == "plainly: The rewrite is in the text."
    assert tab.text == REWRITTEN
    assert sent(api) == ["The `😀` lock does not last 30 s; it expires."]
    assert is_review(api.requests[-1].user)
    assert [step["kind"] for step in progress(editor)] == ["begin", "report", "end"]
    assert progress(editor)[0]["cancellable"] and "attempt 1" in progress(editor)[1]["message"]


def test_a_selection_sends_its_failing_passages(open_tab, api):
    tab = open_tab("a.md", TEXT)
    begin(tab, tab.range_of(TEXT), "Rewrite these 2 passages with plainly")
    accept_edit(tab)
    tab.message()
    assert (len(sent(api)), tab.found) == (2, [])


def test_a_clean_passage_goes_to_the_writer_on_request(open_tab, api):
    tab = open_tab("a.md", TEXT)
    begin(tab, "queue")
    assert (tab.message(), sent(api)) == ("plainly: The text stays as it is.", ["The queue is empty."])


def test_the_guard_refuses_a_changed_fact_and_the_user_hears_why(open_tab, api):
    api.play(lambda request: tagged(dict.fromkeys(passages_in(request.user), "The lock lasts 60 s. It expires.")))
    tab = open_tab("a.md", "The lock lasts 30 s; it expires.\n")
    begin(tab)
    message = tab.message()
    assert "stays as it is" in message and "refused" in message and "30" in message


def test_the_reason_of_a_writer_stays_text(open_tab, api):
    api.play(['<leave id="p1" words=";">See [this](command:workbench.action.quit).</leave>'])
    tab = open_tab("a.md", "The lock waits; it expires.\n")
    begin(tab)
    message = tab.message()
    assert 'The writer left ";": See [this] (command:' in message


def test_a_failure_of_the_writer_names_its_cause(open_tab, api):
    api.play([Failure(400, "no credit")])
    tab = open_tab("a.md", "The lock doesn't sleep; it expires.\n")
    begin(tab)
    accept_edit(tab)
    message = tab.message()
    assert message.startswith("plainly: Only the safe fixes are in the text.") and "no credit" in message


def test_a_rewrite_of_a_text_that_changed_is_dropped_and_not_paid_twice(open_tab, editor, api):
    typed = threading.Event()
    api.play(lambda request: typed.wait(60) and faithful(request))
    tab = open_tab("a.md", TEXT)
    begin(tab)
    assert api.called.wait(60)
    tab.replace("empty", "full")
    typed.set()

    assert "the rewrite is dropped" in tab.message()
    assert "30 s. It expires." in editor.wait_for(method_is("window/logMessage"))["params"]["message"]
    assert not any(map(method_is("workspace/applyEdit"), editor.unread))

    paid = len(api.requests)
    tab.replace("full", "empty")
    begin(tab)
    accept_edit(tab)
    tab.message()
    assert (tab.text, len(api.requests)) == (REWRITTEN, paid)


def test_an_edit_that_the_editor_refuses_is_reported(open_tab, api):
    tab = open_tab("a.md", "The lock rests; it expires.\n")
    begin(tab)
    accept_edit(tab, applied=False)
    assert "dropped" in tab.message()


@pytest.mark.parametrize("way", ["progress", "action"])
def test_a_cancel_ends_the_rewrite_and_the_next_one_works(open_tab, editor, api, way):
    api.play([Hang()])
    tab = open_tab("a.md", TEXT)
    rewrite = tab.actions("job")[REWRITE]
    token = begin(tab)
    assert api.called.wait(60)
    tab.take(rewrite)
    assert "under way" in tab.message()

    if way == "progress":
        editor.notify("window/workDoneProgress/cancel", {"token": token})
    else:
        tab.take(tab.actions("lock")["Cancel the rewrite"])
    assert "cancelled" in tab.message()
    assert (progress(editor)[-1]["kind"], len(api.requests)) == ("end", 1)

    api.play(faithful)
    begin(tab)
    accept_edit(tab)
    tab.message()
    assert tab.text == REWRITTEN


def test_with_no_model_the_message_says_so(project):
    environment = bare_environment(PATH="/nowhere")
    with start_editor(project, environment, "--select", "long-paragraph", capabilities={}) as editor:
        tab = Tab(editor, (project / "a.md").as_uri(), "- " + "The job runs. " * 9)
        tab.take(tab.actions("job")[REWRITE])
        assert tab.message() == "plainly: The rewrite is under way."
        assert "No model wrote: `claude` is not on PATH" in tab.message()


@pytest.mark.parametrize("end", ["signal", "closed input"])
def test_the_writer_ends_with_the_server(project, end):
    options = ["--select", "contraction", "--writer-command", "sleep 600"]
    with start_editor(project, bare_environment(), *options, capabilities=MODERN) as editor:
        begin(Tab(editor, (project / "a.md").as_uri(), TEXT))
        server = psutil.Process(editor.process.pid)
        while not (writers := [child for child in server.children() if child.name() == "sleep"]):
            assert editor.process.poll() is None
            threading.Event().wait(0.05)
        editor.process.terminate() if end == "signal" else editor.process.stdin.close()
        editor.process.wait(60)
    assert not writers[0].is_running()
