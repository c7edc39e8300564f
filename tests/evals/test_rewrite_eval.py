"""The harness of the rewrite eval. The model is scripted, so no figure here says how good a model is."""

import json
import re

import pytest
from click.testing import CliRunner

from evals.arms.trials import read_experiment
from evals.common import DATA
from evals.common.records import read_records
from evals.reading.pairs import pairs_of
from evals.rewrite.__main__ import command
from evals.rewrite.arms import Draft
from evals.rewrite.hint_writer import HintWriter
from evals.rewrite.running import ARMS
from plainly.errors import PlainlyError
from plainly.writer_protocol import Request
from tests.support.scripted_api import Failure, Reply, ScriptedApi

DRAFTS = [
    {"id": "a", "text": "The cache holds 40 pages; it doesn't grow.\n"},
    {"id": "b", "text": "The job runs for 5 minutes; the log stays.\n"},
]


def careless_model(request):
    """It removes the semicolon, but it changes a number until a refusal tells it so."""
    text = re.search(r"<(?:passage|document)[^>]*>\n(.*)\n", request.user)[1]
    text = re.sub(r"; (\w)", lambda found: f". {found[1].upper()}", text).replace("doesn't", "does not")
    text = text if "refused" in request.user else text.replace("40", "50")
    return f"Here it is: <rewrite>{text}</rewrite>" if "<document>" in request.user else text


def invoke(*arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def api(project):
    (project / "drafts.jsonl").write_text("\n".join(map(json.dumps, DRAFTS)))
    with ScriptedApi(careless_model) as server:
        yield server


def run(api, *more):
    writer = ["--writer", "openai", "--writer-url", api.url, "--model", "scripted"]
    invoke("run", "--data", "drafts.jsonl", "--results", "out", *writer, *more)


def test_each_arm_stores_its_text_and_a_second_run_asks_for_nothing(api, project):
    run(api, "--limit", 1)
    run(api, "--jobs", 2)
    run(api)
    assert len(api.requests) == 2 + 3
    first = {arm: trials[0] for arm, trials in read_experiment(project / "out", ARMS).arms.items()}
    assert first["safe"].result.text == "The cache holds 40 pages; it does not grow.\n"
    assert first["safe"].result.errors == ["semicolon"]
    assert first["builtin"].result.text == first["loop"].result.text == "The cache holds 40 pages. It does not grow.\n"
    assert first["whole"].result.text == "The cache holds 50 pages. It does not grow.\n"
    assert (first["loop"].attempts, first["loop"].usage.output_tokens) == (2, 40)
    assert "50 pages" in first["loop"].refusals[0].text
    assert all("Do not use a semicolon" in request.system for request in api.requests)


def test_the_report_compares_the_arms_and_names_the_model(api, project):
    run(api)
    report = invoke("report", "--results", "out")
    assert report == (project / "out/report.md").read_text()
    assert "| Errors removed | 33.3% (0.0% to 50.0%) | 100.0% " in report
    assert "| Figure | loop minus whole | loop minus hints |" in report
    assert "- loop: Model: scripted." in report
    assert "fact" not in report.lower()
    assert {path.name for path in project.glob("out/*.svg")} == {"errors.svg", "clean.svg"}


def test_the_hints_repair_more_than_the_fixes_and_need_no_writer(project):
    data = ["--data", DATA / "drafts-tuning.jsonl", "--limit", 5]
    invoke("run", *data, "--results", "out", "--arms", "builtin,hints", "--writer", "builtin")
    experiment = read_experiment(project / "out", ARMS)
    errors = {arm: sum(len(trial.result.errors) for trial in trials) for arm, trials in experiment.arms.items()}
    assert errors["hints"] < errors["builtin"]
    assert {trial.usage.cost for trial in experiment.arms["hints"]} == {0}
    assert re.match(r'Model: no model\..*"small-model":true', experiment.origins["hints"])


@pytest.mark.parametrize(
    ("passage", "lines", "expected"),
    [
        ("To our dismay, it may fail.", ['- Change "may" to "can".'], "To our dismay, it can fail."),
        ("It may, or may not.", ['- Change "may" to "can".'] * 2, "It can, or can not."),
        ("It runs;\nit logs.", ['- Change "; it" to ". It".'], "It runs. It logs."),
        ("It is very old.", ['- Change "very " to "".', '- Change "absent" to "x".', "- Split it."], "It is old."),
        ('Set "a" to "b"; go.', ['- Change ""a" to "b"; go" to ""a" to "b". Go".'], 'Set "a" to "b". Go.'),
        ("Use a path.", [r'- Change "a path" to "C:\1".'], r"Use C:\1."),
        ('Do this:\n- Change "this" to "that".', [], 'Do this:\n- Change "this" to "that".'),
    ],
)
def test_the_hint_writer_applies_the_hints_and_nothing_else(passage, lines, expected):
    request = Request("", "\n".join(['<passage id="p3">', passage, "</passage>", *lines]), {"p3": passage})
    assert HintWriter().write(request).text == f'<rewrite id="p3">{expected}</rewrite>'


def test_pages_are_the_input_of_the_blind_reading(api, project):
    run(api)
    invoke("pages", "--results", "out", "--out", "pages")
    assert {path.name for path in project.glob("pages/*")} == {"original", *ARMS}
    assert (project / "pages/original/a.md").read_text() == DRAFTS[0]["text"]
    first, second = pairs_of(project / "pages/original", "whole", project / "pages/whole")
    assert (first.page, first.edit, second.page) == ("a.md", "The cache holds 50 pages. It does not grow.", "b.md")
    with pytest.raises(PlainlyError, match="old pages must not mix"):
        invoke("pages", "--results", "out", "--out", "pages")


def test_each_id_gets_its_own_page_inside_the_folder(project):
    ids = ["../up", "a/b", "a\\b", "a-b", "Same", "same", "", "..", "nul\0", "größe", "x" * 300, "x" * 301]
    drafts = [{"id": one, "text": f"It has {number} parts.\n"} for number, one in enumerate(ids)]
    (project / "drafts.jsonl").write_text("\n".join(map(json.dumps, drafts)))
    invoke("run", "--data", "drafts.jsonl", "--results", "out", "--arms", "safe")
    invoke("pages", "--results", "out", "--out", "pages")
    pages = list(project.glob("pages/safe/*.md"))
    assert {page.read_text() for page in pages} == {draft["text"] for draft in drafts}
    assert len({page.name.lower() for page in pages}) == len(ids)
    assert {page.parent.name for page in project.rglob("*.md")} == {"original", "safe"}


def test_a_cut_answer_leaves_the_draft_and_a_failure_stores_nothing(api, project):
    api.play([Reply("The cache", stop="cut"), Failure(400)])
    with pytest.raises(PlainlyError, match="status 400"):
        run(api, "--arms", "safe,whole")
    experiment = read_experiment(project / "out", ARMS)
    assert experiment.size == 1
    assert experiment.arms["whole"][0].result.text == DRAFTS[0]["text"]
    assert "cut" in experiment.arms["whole"][0].fault


def test_results_of_other_settings_do_not_mix(api):
    run(api, "--limit", 1)
    run(api, "--limit", 1, "--arms", "whole", "--small-model")
    with pytest.raises(PlainlyError, match=r"loop\.jsonl: these results come from"):
        run(api, "--small-model")


def test_share_counts_the_failing_passages_with_their_tags(project):
    (project / "a.md").write_text("It works; we know.\n\n" + "It is fine.\n\n" * 20)
    assert "| a.md | 280 | 45 | 16% |" in invoke("share", project)


def test_the_tuning_drafts_are_not_the_published_ones():
    published, tuning = (read_records(DATA / name, Draft) for name in ("drafts.jsonl", "drafts-tuning.jsonl"))
    assert len(published) >= 25
    assert len({draft.text for draft in published + tuning}) == len(published) + len(tuning)
