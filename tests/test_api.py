import subprocess
import sys

import pytest

import plainly
from plainly import api


def test_the_public_names_are_deliberate():
    assert sorted(plainly.__all__) == sorted(api.__all__) == dir(plainly)
    assert all(getattr(plainly, name) is getattr(api, name) for name in plainly.__all__)


def test_select_turns_a_rule_on_and_the_others_off():
    findings = plainly.lint("We perform an installation of the agent; it works.", select=["nominalization"])
    assert [(finding.rule, finding.severity, finding.line, finding.column) for finding in findings] == [
        ("nominalization", "error", 1, 4)
    ]


def test_a_data_file_has_no_prose_unless_the_caller_forces_a_kind():
    assert plainly.lint("It isn't; so.", path="a.JSON") == []
    assert len(plainly.lint("It isn't; so.", path="a.json", kind="text")) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plainly.lint("Text.", select=["semicolin"]), '"semicolon"'),
        (lambda: plainly.lint("Text.", kind="markdwn"), '"markdown"'),
        (lambda: plainly.lint("Text.", kind="md"), '"markdown"'),
        (lambda: plainly.rewrite("Text.", writer="gpt"), "gpt"),
        (lambda: plainly.rewrite("Text.", max_attempts=11), "10"),
        (lambda: plainly.lint("word " * 5000), "limit"),
    ],
)
def test_bad_arguments_name_their_cause(call, message):
    with pytest.raises(plainly.PlainlyError, match=message):
        call()


def test_a_fix_that_breaks_the_structure_is_left_out():
    assert plainly.fix("It is *so* good.\n\n*1. Then* it is all a very *long* wait for you.\n").text.startswith(
        "It is so good.\n\n*1. Then* it"
    )


def test_settings_files_count_only_when_the_caller_loads_them(project):
    (project / "plainly.toml").write_text('[rules]\nsemicolon = "off"\n')
    assert len(plainly.lint("It runs; it stops.")) == 1
    assert plainly.lint("It runs; it stops.", settings=plainly.load_settings("a.md")) == []


def test_a_lint_that_needs_no_parse_loads_no_heavy_library():
    program = "import sys, plainly; plainly.lint('The job runs.'); print({'spacy', 'anthropic'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"


def test_settings_of_another_type_name_the_way_to_get_them():
    with pytest.raises(TypeError, match="load_settings"):
        plainly.lint("Text.", settings={"profile": "ste"})
