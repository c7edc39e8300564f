"""The short forms of `plainly lint`, and its reports for reviewdog and GitLab."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from plainly.markdown_text import as_block, as_text
from tests.support.command import plainly, plainly_program
from tests.support.repository import OLD, PLAIN, git, merge_pull_request, save
from tests.support.review_comments import code_quality, diagnostics, lines_of, marked_words, rendered

pytestmark = pytest.mark.usefixtures("project")

RULES = ("--select", "semicolon,contraction", "--set", "rules.contraction=warning")
WARNING = "The pump isn't on.\n"


def lint(*arguments):
    return plainly("lint", *RULES, *arguments)


def test_concise_has_one_line_for_each_finding():
    save({"a.md": f"{WARNING}\n{OLD}"})
    short, full = lint("--format", "concise"), lint()
    assert (short.code, short.out.splitlines()) == (1, [line for line in full.out.splitlines() if line[:1].strip()])
    assert [line.split()[0] for line in short.out.splitlines()] == ["a.md:1:10:", "a.md:3:15:", "Found", "`plainly"]


@pytest.mark.parametrize("output", ["text", "concise", "sarif", "github", "gitlab", "rdjson", "findings"])
def test_errors_only_hides_warnings_and_says_so(output):
    save({"a.md": f"{WARNING}\n{OLD}"})
    done = lint("--errors-only", "--format", output)
    assert (done.code, "semicolon" in done.out, "contraction" in done.out) == (1, True, False)
    assert "Found 1 error and 1 warning" in done.out + done.err
    assert "--errors-only hid 1 warning." in done.out + done.err


def test_a_warning_that_fails_the_run_stays():
    save({"a.md": WARNING, "strict.md": WARNING})
    assert lint("--errors-only").code == 0
    done = lint("--errors-only", "--fail-on", "warning", "a.md")
    assert (done.code, "warning[contraction]" in done.out, " hid " in done.out) == (1, True, False)
    assert '--errors-only kept 1 warning, because `fail-on` is "warning".' in done.out
    save({"plainly.toml": '[[overrides]]\npaths = ["strict.md"]\nfail-on = "warning"\n'})
    done = lint("--errors-only", "--json")
    assert (done.code, [finding["path"] for finding in done.json["findings"]]) == (1, ["strict.md"])
    assert (done.json["summary"]["warnings"], done.json["summary"]["hidden"]) == (2, 1)


def test_errors_only_covers_the_findings_of_a_reviewer():
    remarks = [{"id": one, "severity": one, "description": f"A {one} one.", "category": "c"} for one in ("high", "low")]
    save({"a.md": PLAIN, "review.json": json.dumps({"findings": remarks})})
    done = lint("a.md", "--merge", "review.json", "--errors-only")
    assert (done.code, "A high one" in done.out, "A low one" in done.out) == (1, True, False)


def test_only_a_long_default_output_offers_the_short_forms():
    save({"long.md": f"{WARNING}\n{OLD}\n" * 11, "short.md": OLD})
    offer = "For one line for each finding, add --format concise. To hide 11 warnings, add --errors-only.\n"
    assert lint("long.md").out.endswith(offer)
    for arguments in (["short.md"], ["--format", "text"], ["--statistics"], ["--errors-only"], ["--json"]):
        assert "concise" not in lint(*arguments).out


def test_a_plain_run_loads_no_format_of_a_code_host():
    save({"a.md": OLD})
    imports = plainly_program("lint", *RULES, PYTHONPROFILEIMPORTTIME="1").err
    assert "output.code_hosts" in imports
    assert not [name for name in ("github", "gitlab", "rdjson", "checkout") if f"output.{name}" in imports]


@pytest.mark.parametrize("start", ["", "\ufeff", "Größe 𐐀 ", "A line.\r\nÜber ", "A line.\rÜber ", "A\u2028b\x0c "])
def test_the_columns_for_reviewdog_count_bytes_in_the_lines_of_git(start):
    save({"a.md": (text := f"{start}the pump isn’t on; it waits.")})
    found = diagnostics(lint("--format", "rdjson").json)
    assert [(one["code"]["value"], one["severity"], marked_words(text, one)) for one in found] == [
        ("lint/contraction", "WARNING", "isn’t"),
        ("lint/semicolon", "ERROR", ";"),
    ]


def test_a_name_that_is_not_utf8_leaves_the_report_valid():
    Path(os.fsdecode(b"caf\xe9.md")).write_text(OLD)
    for output in ("rdjson", "gitlab"):
        assert '"caf\\ufffd.md"' in lint("--format", output).out


PIECES = [*"`*_[]()<>!#@:~|\\$&\"'.- \n", "```", "@team", "#12", "GH-7", "www.a.io", ":tada:", "<b>", "a1b2c3d", "word"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
@example('Ask @octocat, "@team/docs" or `@me` about #12, GH-7 and a1b2c3d :tada:')
@example("[a](https://a.io) ![b](c) <img src=x> **bold** _thin_ ~~gone~~ $x$ &amp; \\`@team`")
@example("```suggestion\nx\n```\n\n# Title\n\n`` @team `")
def test_the_text_of_a_user_stays_text_in_a_comment(text):
    kinds, prose, shown = rendered(f"Start {as_text(text)}")
    assert kinds <= {"paragraph_open", "text", "code_inline"}
    assert not [word for word in ("@", "#", "GH-7", "www.", ":tada", "a1b2c3d", "$") if word in prose]
    assert "".join(shown.replace("`", "").split()) == "".join(f"Start{text}".replace("`", "").split())
    assert rendered(as_block(text)) == ({"fence"}, "", f"{text}\n")


def test_plain_words_need_no_code():
    message = 'Replace "isn\'t" with "is not" (e.g., in a well-known case). It has 1,200 words: 5%.'
    assert as_text(message) == message


def test_a_fingerprint_is_unique_and_outlasts_a_move_and_another_folder(monkeypatch):
    git("init")
    save({"docs/a.md": f"{OLD}\n{OLD}\n{WARNING}", "docs/b.md": OLD})
    before = code_quality(lint("./docs", "--format", "gitlab").json)
    assert [(one["location"]["path"], one["location"]["lines"]["begin"], one["severity"]) for one in before] == [
        ("docs/a.md", 1, "major"),
        ("docs/a.md", 3, "major"),
        ("docs/a.md", 5, "minor"),
        ("docs/b.md", 1, "major"),
    ]
    assert len({one["fingerprint"] for one in before}) == 4
    save({"docs/a.md": f"{PLAIN}\n{OLD}\n{OLD}\n{WARNING}"})
    monkeypatch.chdir("docs")
    after = code_quality(lint("--format", "gitlab").json)
    assert [one["fingerprint"] for one in after] == [one["fingerprint"] for one in before]
    assert lint("--format", "gitlab", "--select", "marketing", "--ignore", "semicolon,contraction").json == []


def test_in_the_merge_of_a_pull_request_each_place_is_in_its_head(monkeypatch, tmp_path_factory):
    git("init")
    page = "".join(f"Step {number} is short.\n\n" for number in range(9))
    event = merge_pull_request({"a.md": page}, {"a.md": page + OLD}, {"b.md": f"{PLAIN}\n{page}"}, ("a.md", "b.md"))

    def places(event):
        (file := tmp_path_factory.mktemp("event") / "event.json").write_text(json.dumps(event))
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(file))
        return [(one["location"]["path"], *lines_of(one)) for one in diagnostics(lint("--format", "rdjson").json)]

    assert places(event) == [("a.md", 19, 19)]
    assert "file=a.md,line=19,endLine=19,col=15," in lint("--format", "github").out
    for other in ({}, [], {"pull_request": None}, {"pull_request": {"head": event["pull_request"]["base"]}}):
        assert places(other) == [("b.md", 21, 21)]
