"""A limit that cannot hold stops the run before it costs anything."""

import json

import pytest

from plainly.rewrite_loop.run.budget import Budget, BudgetedWriter, BudgetSpentError
from plainly.writer_protocol import WriterError
from tests.support.command import plainly_program
from tests.support.model_writers import EditingWriter
from tests.support.scripted_api import Raw, ScriptedApi
from tests.support.writers import REQUEST, make_writer

PRICES = {"input_price": 2.0, "output_price": 10.0}


@pytest.mark.parametrize("name", ["anthropic", "openai", "claude"])
def test_a_cost_limit_needs_both_prices_for_another_server(api, name):
    with ScriptedApi() as other:
        with pytest.raises(WriterError, match=r"writer\.input-price and writer\.output-price"):
            BudgetedWriter(make_writer(name, api, url=other.url, input_price=1.0), Budget(max_cost=1))
        writer = BudgetedWriter(make_writer(name, api, url=other.url, **PRICES), Budget(max_cost=1))
        assert writer.write(REQUEST).usage.cost > 0
    assert len(other.requests) == 1


def test_claude_knows_the_prices_of_anthropic(api):
    assert BudgetedWriter(make_writer("claude", api), Budget(max_cost=1)).write(REQUEST).usage.cost > 0


@pytest.mark.parametrize("command", [["rewrite", "old.md"], ["guard", "old.md", "new.md", "--review"]])
def test_a_run_with_no_prices_sends_nothing(api, project, command):
    (project / "old.md").write_text("The job stops; the queue would fill.\n")
    (project / "new.md").write_text("The job stops. The queue would fill.\n")
    outcome = plainly_program(*command, "--writer", "openai", "--writer-url", api.url, "--max-cost", 1)
    assert (outcome.code, api.requests) == (2, [])
    assert "writer.input-price" in outcome.err


@pytest.mark.parametrize("limit", ["--max-cost", "--max-tokens"])
def test_a_command_does_not_start_under_a_limit(project, limit):
    (project / "page.md").write_text("The job stops; the queue would fill.\n")
    outcome = plainly_program("rewrite", "page.md", "--writer-command", "touch started", limit, 1)
    assert (outcome.code, (project / "started").exists()) == (2, False)
    assert f"{limit} cannot hold" in outcome.err
    assert "input-price" not in outcome.err


def test_a_server_that_reports_no_tokens_is_not_free(api):
    api.play([Raw(json.dumps({"choices": [{"message": {"content": "Done."}}]}).encode())])
    writer = BudgetedWriter(make_writer("openai", api, **PRICES), Budget(max_cost=1))
    writer.write(REQUEST)
    with pytest.raises(WriterError, match="no tokens either"):
        writer.write(REQUEST)


def test_a_writer_with_only_write_runs_up_to_the_limit():
    writer = BudgetedWriter(EditingWriter(str), Budget(max_cost=0.01, max_tokens=1000))
    assert writer.write(REQUEST).usage.cost == 0.01
    with pytest.raises(BudgetSpentError):
        writer.write(REQUEST)
