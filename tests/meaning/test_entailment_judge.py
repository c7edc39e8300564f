"""The entailment judge on a real model, and the ways in which a model fails to load."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from plainly.errors import PlainlyError
from plainly.meaning import Breach, Comparison
from plainly.meaning.judges import entailment
from plainly.meaning.judges.entailment import EntailmentJudge
from plainly.meaning.judges.protocol import Pair, final_breaches
from tests.support.command import bare_environment
from tests.support.entailment import SMALL_MODEL, require_extra, small_model_folder

OLD = "The log is deleted by the worker. A report is sent to the owner by the scheduler."
FAITHFUL = Pair("faithful", OLD, "The worker deletes the log. The scheduler sends a report to the owner.")
REVERSED = Pair("reversed", OLD, "The worker keeps the log. The scheduler sends a report to the owner.")
FILLER = " ".join(f"Shelf {number} holds the spare cables of room {number}." for number in range(70))
PROGRAM = """
import sys
from plainly.errors import PlainlyError
from plainly.meaning.judges.entailment import EntailmentJudge
from plainly.meaning.judges.protocol import Pair

judge = EntailmentJudge(sys.argv[1])
assert "torch" not in sys.modules and "transformers" not in sys.modules
try:
    print(judge.judge([Pair("a", "It is read by the job.", "The job reads it.")]).by_id["a"].same_meaning)
except PlainlyError as error:
    print(error)
"""


@pytest.fixture(scope="module")
def folder():
    return small_model_folder()


@pytest.fixture(scope="module")
def judge(folder):
    return EntailmentJudge(str(folder))


@pytest.fixture
def copy(folder, tmp_path):
    """The model in a folder where a test can take a file away."""
    for file in folder.iterdir():
        (tmp_path / file.name).symlink_to(file.resolve())
    return tmp_path


@pytest.fixture
def empty_hub():
    class NoSuchModel(BaseHTTPRequestHandler):
        def answer(self):
            self.send_response(404)
            self.send_header("X-Error-Code", "RepoNotFound")
            self.end_headers()

        do_GET = do_HEAD = answer  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), NoSuchModel) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def dead_hub():
    with socket.socket() as never_listens:
        never_listens.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{never_listens.getsockname()[1]}"


def opinion(judge, original, candidate):
    return judge.judge([Pair("a", original, candidate)]).by_id.get("a")


def in_a_new_process(model, **variables):
    require_extra()
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, model], env=bare_environment(**variables), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def replace_file(file, text):
    file.unlink()
    file.write_text(text)


def change_config(folder, **changes):
    file = folder / "config.json"
    replace_file(file, json.dumps(json.loads(file.read_text()) | changes))


def test_it_accepts_a_faithful_rewrite_and_refuses_a_reversed_one(judge):
    opinions = judge.judge([FAITHFUL, REVERSED]).by_id
    assert {name: one.same_meaning for name, one in opinions.items()} == {"faithful": True, "reversed": False}


def test_the_reason_names_a_lost_sentence(judge):
    assert opinion(judge, OLD, "The worker deletes the log.").reason == (
        'The rewrite does not clearly say this: "A report is sent to the owner by the scheduler."'
    )


def test_the_reason_names_an_added_sentence(judge):
    assert opinion(judge, OLD, f"{FAITHFUL.candidate} The disk is encrypted.").reason == (
        'The original does not clearly say this: "The disk is encrypted."'
    )


def test_a_pronoun_that_now_points_elsewhere_is_refused(judge):
    old = "The proxy calls the server, and the log is kept by the server."
    reason = opinion(judge, old, "The proxy calls the server. It keeps the log.").reason
    assert reason.endswith('"It keeps the log." A reader takes it as: "The proxy keeps the log."')


@pytest.mark.parametrize(("threshold", "left"), [(0.0, ["obligation"]), (1.0, ["lost", "obligation"])])
def test_a_sure_pass_clears_only_the_kinds_of_breach_that_the_model_sees(judge, monkeypatch, threshold, left):
    monkeypatch.setattr(entailment, "TO_CLEAR_A_BREACH", threshold)
    doubts = Comparison(grammar=[Breach("lost", "A fact is gone."), Breach("obligation", "A duty changed.")])
    assert [one.kind for one in final_breaches(doubts, opinion(judge, OLD, FAITHFUL.candidate))] == left


def test_it_cannot_clear_a_new_order_of_the_same_sentences(judge):
    assert opinion(judge, "Stop the job. Copy the disk.", "Copy the disk. Stop the job.") is None


def test_it_reads_the_end_of_a_passage_that_is_longer_than_the_window(judge):
    old = f"{FILLER} The log is deleted by the worker."
    assert opinion(judge, old, f"{FILLER} The worker deletes the log.").same_meaning
    assert not opinion(judge, old, f"{FILLER} The worker keeps the log.").same_meaning


def test_a_sentence_that_is_longer_than_the_window_gets_no_opinion(judge):
    endless = FILLER.replace(". Shelf", ", and shelf")
    assert opinion(judge, f"It is known that {endless}", endless) is None


def test_threads_share_one_judge(folder):
    fresh = EntailmentJudge(str(folder))
    with ThreadPoolExecutor(4) as pool:
        verdicts = pool.map(lambda pair: fresh.judge([pair]).by_id[pair.id].same_meaning, [FAITHFUL, REVERSED] * 2)
    assert list(verdicts) == [True, False, True, False]


def test_the_label_comes_from_the_config(copy):
    labels = ["ENTAILMENT", "contradiction", "neutral"]  # The first output of this model is really a contradiction.
    change_config(copy, id2label=dict(enumerate(labels)), label2id={name: n for n, name in enumerate(labels)})
    assert opinion(EntailmentJudge(str(copy)), "The door is open.", "The door is closed.").same_meaning


def test_code_that_comes_with_a_model_does_not_run(copy):
    (copy / "own.py").write_text(f"open({str(copy / 'ran')!r}, 'w')")
    change_config(copy, model_type="own", auto_map={"AutoConfig": "own.Config"})
    with pytest.raises(PlainlyError, match="Cannot load"):
        EntailmentJudge(str(copy)).judge([FAITHFUL])
    assert not (copy / "ran").exists()


DAMAGE = {
    "cannot read its config.json": lambda folder: (folder / "config.json").unlink(),
    'has no label "entailment"': lambda folder: change_config(folder, id2label={0: "sad", 1: "glad"}),
    "has no model.safetensors": lambda folder: (folder / "model.safetensors").rename(folder / "pytorch_model.bin"),
    "Cannot load": lambda folder: replace_file(folder / "model.safetensors", "half a download"),
    "lacks weights": lambda folder: change_config(folder, num_hidden_layers=13),
    "tokenizer": lambda folder: [(folder / name).unlink(missing_ok=True) for name in ("tokenizer.json", "spm.model")],
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_folder_gets_a_clear_error(copy, message):
    DAMAGE[message](copy)
    with pytest.raises(PlainlyError, match=message):
        EntailmentJudge(str(copy)).judge([FAITHFUL])


def test_an_absent_folder_is_not_a_name_on_the_hub(tmp_path):
    require_extra()
    with pytest.raises(PlainlyError, match=r"is not a folder\.$"):
        EntailmentJudge(str(tmp_path / "absent")).judge([FAITHFUL])


def test_a_model_in_the_cache_loads_in_silence_with_no_network(folder, dead_hub):
    done = in_a_new_process(SMALL_MODEL, HF_HUB_CACHE=str(folder.parents[2]), HF_ENDPOINT=dead_hub)
    assert (done.stdout, done.stderr) == ("True\n", "")


def test_a_wrong_name_gets_a_clear_error(empty_hub):
    assert "has no such model" in in_a_new_process("some/model", HF_ENDPOINT=empty_hub).stdout


def test_no_network_gets_a_clear_error(dead_hub):
    assert in_a_new_process("some/model", HF_ENDPOINT=dead_hub).stdout.startswith("Cannot download")


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(PlainlyError, match=r'needs torch.*the extra "entailment"'):
        EntailmentJudge()
