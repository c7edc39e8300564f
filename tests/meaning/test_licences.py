"""The guard allows what a finding asks for, and what the page already knows."""

import pytest

import plainly
from tests.support.command import plainly as run
from tests.support.model_writers import EditingWriter

KUBE = '[words.lists.slop-word.add]\nKube = "Kubernetes"\n'
PASSIVE = "The rows are removed each night.\n"


def breach_kinds(project, old, new, suffix="md"):
    (project / f"old.{suffix}").write_text(old)
    (project / f"new.{suffix}").write_text(new)
    return [one["kind"] for one in run("guard", f"old.{suffix}", f"new.{suffix}", "--format", "json").json["breaches"]]


@pytest.mark.parametrize(("name", "kinds"), [("Kubernetes", []), ("Nomad", ["name"])])
def test_a_rule_of_the_user_licenses_its_own_replacement_and_no_other(project, name, kinds):
    old, new = "The job runs on Kube each night.\n", f"The job runs on {name} each night.\n"
    assert "name" in breach_kinds(project, old, new)
    (project / "plainly.toml").write_text(KUBE)
    assert breach_kinds(project, old, new) == kinds


def test_the_loop_accepts_the_change_that_a_rule_of_the_user_demands(project):
    (project / "plainly.toml").write_text(KUBE)
    writer = EditingWriter(lambda text: text.replace("Kube", "Kubernetes"))
    result = plainly.rewrite("The job runs on Kube.\n", writer=writer, settings=plainly.load_settings("."))
    assert result.text == "The job runs on Kubernetes.\n"


@pytest.mark.parametrize("name", ["Postgres", "Kafka", "Terraform"])
def test_a_name_is_invented_only_if_the_page_does_not_have_it(project, name):
    active = f"{name} removes the rows each night.\n"
    for title, kinds in ((f"# Cleanup in {name}\n\n", []), ("# Cleanup\n\n", ["name"])):
        assert breach_kinds(project, title + PASSIVE, title + active) == kinds


@pytest.mark.parametrize(("verb", "kinds"), [("does not\n * clear", []), ("does\n * clear", ["negation"])])
def test_the_marks_of_a_comment_hide_no_change(project, verb, kinds):
    old = "/**\n * The cache is not\n * cleared by a restart.\n */\nclass Cache {}\n"
    new = f"/**\n * A restart {verb} the cache.\n */\nclass Cache {{}}\n"
    assert breach_kinds(project, old, new, "java") == kinds
