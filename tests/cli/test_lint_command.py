import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from tests.support.command import PROGRAM_FOLDER, ROOT, bare_environment, plainly
from tests.support.repository import NEW, OLD, PLAIN, git, save

pytestmark = pytest.mark.usefixtures("project")

FORMATS = ["text", "concise", "json", "sarif", "github", "gitlab", "rdjson", "findings"]
RULES = ("--select", "semicolon,contraction,marketing")
MIXED = "The pump isn't on; it is a seamless design.\n"
REMARK = {"id": "r1", "severity": "high", "description": "a.md:1:5 The claim has no source.", "category": "accuracy"}


def lint(*arguments, **options):
    return plainly("lint", *RULES, *arguments, **options)


def review(*remarks):
    Path("review.json").write_text(json.dumps({"findings": remarks}))
    return "--merge", "review.json"


def sarif(*arguments):
    log = lint("--format", "sarif", *arguments).json
    jsonschema.validate(log, json.loads((ROOT / "tests/data/sarif/sarif-2.1.0-rtm.5.json").read_text("utf-8")))
    return log["runs"][0]


def test_text_shows_each_finding_and_then_the_summary():
    save({"a.md": OLD, "b.md": PLAIN, "data.json": "{}"})
    outcome = lint()
    assert (outcome.code, outcome.err) == (1, "")
    assert outcome.out.startswith("a.md:1:15: error[semicolon] ")
    assert outcome.out.splitlines()[1:] == [
        "   1 | The pump stops; the valve stays open.",
        "     |               ^",
        "",
        "Found 1 error and 0 warnings in 2 files (11 words).",
        "Skipped 1 file (data file): data.json",
    ]


def test_a_run_without_findings_says_what_it_read():
    assert lint().out == "No file was linted.\n"
    assert lint("-", stdin=PLAIN).out == "No findings in 1 file (4 words).\n"


def test_json_has_the_summary_and_what_did_not_run():
    save({"a.md": MIXED, "data.json": "{}"})
    Path("latin.md").write_bytes(b"caf\xe9")
    outcome = lint("--json")
    assert outcome.code == 2
    assert outcome.out == lint("--format", "json").out
    assert list(outcome.json) == ["findings", "summary", "skipped", "skipped_paragraphs", "errors"]
    assert outcome.json["summary"] == {
        "files": 1,
        "words": 9,
        "errors": 2,
        "warnings": 1,
        "fixable": 1,
        "old": 0,
        "errors_per_100_words": 22.22,
    }
    assert outcome.json["skipped"] == [{"path": "data.json", "reason": "data file"}]
    assert "latin.md: the file is not UTF-8" in outcome.json["errors"][0]


def test_two_formats_are_an_error():
    outcome = lint("--json", "--format", "sarif")
    assert (outcome.code, outcome.out) == (2, "")


@pytest.mark.parametrize("output", FORMATS)
def test_each_format_has_the_same_exit_codes(output):
    save({"clean.md": PLAIN, "warned.md": "It is a seamless design.\n", "failed.md": OLD})
    runs = [["clean.md"], ["warned.md"], ["warned.md", "--fail-on", "warning"], ["failed.md"], ["failed.md", "gone.md"]]
    assert [lint("--format", output, *arguments).code for arguments in runs] == [0, 0, 1, 1, 2]


def test_statistics_count_each_rule():
    save({"a.md": MIXED, "b.md": OLD})
    table = [
        "Findings  Fixable  Level    Rule",
        "       2        0  error    semicolon",
        "       1        1  error    contraction",
        "       1        0  warning  marketing",
        "",
        "Errors for each 100 words: 18.75",
    ]
    assert lint("--statistics").out.splitlines()[:6] == table
    assert lint("--statistics", "--format", "sarif").err.splitlines()[:6] == table
    first = lint("--statistics", "--json").json["statistics"][0]
    assert first == {"rule": "semicolon", "severity": "error", "findings": 2, "fixable": 0}


def test_the_fixes_of_sarif_give_the_text_of_fix():
    text = "🚀 The pump isn't on.\r\nThe valves don't\r\nopen.\r\n"
    save({"a.md": text})
    run = sarif()
    lines = text.splitlines(keepends=True)
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        for edit in reversed(result["fixes"][0]["artifactChanges"][0]["replacements"]):
            region, row = edit["deletedRegion"], edit["deletedRegion"]["startLine"] - 1
            before, after = lines[row][: region["startColumn"] - 1], lines[row][region["endColumn"] - 1 :]
            lines[row] = before + edit["insertedContent"]["text"] + after
    assert run["columnKind"] == "unicodeCodePoints"
    assert text != "".join(lines) == plainly("fix", *RULES, "-", stdin=text).out


def test_sarif_tells_a_failed_run_from_a_clean_one():
    save({"a.md": PLAIN})
    assert sarif("a.md")["invocations"] == [{"executionSuccessful": True, "toolExecutionNotifications": []}]
    assert not sarif("gone.md")["invocations"][0]["executionSuccessful"]


def test_a_code_host_gets_paths_from_the_top_of_the_repository(monkeypatch):
    git("init")
    save({"docs/a b#.md": OLD})
    monkeypatch.chdir("docs")
    assert sarif()["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "docs/a%20b%23.md"
    assert ",file=docs/a b#.md,line=1,endLine=1,col=15,endColumn=16::" in lint("--format", "github").out


def test_a_name_or_a_message_cannot_start_a_workflow_command():
    save({"a,b:\n::stop.md": OLD})
    merge = review(REMARK | {"description": "100%0A\r\n::notice::x", "severity": "low"})
    ours, theirs = lint("--format", "github", *merge).out.splitlines()
    assert ours.startswith("::error title=plainly (semicolon),file=a%2Cb%3A%0A%3A%3Astop.md,line=1,")
    assert theirs.startswith("::warning ")
    assert theirs.endswith("::review.json:1:1: 100%250A%0D%0A::notice::x")


def test_the_annotations_stay_within_the_limit_and_the_log_has_the_rest():
    save({"::a##[x].md": f"{OLD}\n" * 12, "b.md": OLD})
    merge = review(*(REMARK | {"id": f"r{number}", "severity": "low"} for number in range(11)))
    outcome = lint("--format", "github", *merge, ".", "gone.md")
    *lines, notice = outcome.out.splitlines()
    errors = [line for line in lines if line.startswith("::error ")]
    assert (len(errors), "file=b.md" in errors[-2], "gone.md" in errors[-1]) == (10, True, True)
    assert sum(line.startswith("::warning ") for line in lines) == 10
    assert [line.partition(" error")[0] for line in lines[20:24]] == [
        f"- ::a## [x].md:{n}:15:" for n in (17, 19, 21, 23)
    ]
    assert len(lines) == 25
    assert notice.startswith("::notice ")
    assert notice.endswith("The log of this step lists 4 more errors and 1 more warning.")


def test_ten_annotations_need_no_notice():
    save({"a.md": f"{OLD}\n" * 10})
    assert [line.split()[0] for line in lint("--format", "github").out.splitlines()] == ["::error"] * 10


def test_the_id_of_a_finding_is_that_of_the_release():
    save({"a.md": "It is warm; café.\n"})
    assert [one["id"] for one in lint("--format", "findings").json["findings"]] == ["plainly-eab471016e09f73a-1"]


def test_the_findings_format_keeps_its_contract():
    save({"a.md": f"{MIXED}\n{MIXED}"})
    answer = lint("--format", "findings").json
    assert list(answer) == ["findings"]
    assert {tuple(finding) for finding in answer["findings"]} == {("id", "severity", "description", "category")}
    assert [
        (item["category"], item["severity"], item["description"].split()[0]) for item in answer["findings"][:3]
    ] == [
        ("contraction", "high", "a.md:1:10"),
        ("semicolon", "high", "a.md:1:18"),
        ("marketing", "low", "a.md:1:28"),
    ]
    ids = [finding["id"] for finding in answer["findings"]]
    assert len(set(ids)) == 6
    save({"a.md": f"{NEW}\n{MIXED}\n{MIXED}"})
    assert [finding["id"] for finding in lint("--format", "findings").json["findings"]][1:] == ids


def test_a_file_that_did_not_run_blocks_a_review_gate():
    [finding] = lint("--format", "findings", "gone.md").json["findings"]
    assert (finding["severity"], finding["category"]) == ("critical", "not-linted")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"severity": "critical"}, 1),
        ({}, 1),
        ({"severity": "medium"}, 0),
        ({"resolved": True, "resolutionNote": ""}, 0),
    ],
)
def test_a_merged_finding_counts_for_the_exit_code(change, code):
    save({"a.md": PLAIN})
    outcome = lint("--format", "findings", *review(REMARK | change))
    assert (outcome.code, outcome.json) == (code, {"findings": [REMARK | change]})


def test_each_format_shows_a_merged_finding():
    save({"a.md": PLAIN})
    merge = review(REMARK)
    assert lint(*merge).out.startswith("a.md:1:5: error[accuracy] The claim has no source.\n")
    assert [(item["rule"], item["column"]) for item in lint("--json", *merge).json["findings"]] == [("accuracy", 5)]
    assert sarif(*merge)["results"][0]["message"] == {"text": "The claim has no source."}


def test_a_reviewer_cannot_resolve_or_double_our_finding():
    save({"a.md": OLD})
    [ours] = lint("--format", "findings").json["findings"]
    outcome = lint("--format", "findings", *review(ours | {"resolved": True}))
    assert (outcome.code, outcome.json["findings"]) == (1, [ours])


@pytest.mark.parametrize(
    ("remarks", "cause"),
    [
        ([REMARK | {"line": 3}], "unknown field `line`"),
        ([REMARK | {"severity": "error"}], "$.findings[0].severity"),
        ([{"id": "r1"}], "missing required field"),
        ([REMARK, REMARK], 'the id "r1" is not unique'),
    ],
)
def test_a_wrong_review_file_is_an_error(remarks, cause):
    outcome = lint(*review(*remarks))
    assert (outcome.code, outcome.out) == (2, "")
    assert "review.json" in outcome.err
    assert cause in outcome.err


@pytest.mark.parametrize("output", FORMATS)
def test_control_codes_stay_text(output):
    code = "\x1b]0;x\x07\x9b"
    save({f"a{code}.md": f"The {code} pump stops; it is hot.\n", f"{code}.json": "{}"})
    merge = review(REMARK | {"description": code, "category": code})
    for extra in ([], ["--statistics"]):
        outcome = lint("--format", output, *merge, *extra, ".", f"gone{code}.md")
        assert "semicolon" in outcome.out
        assert not set("\x1b\x07\x9b") & set(outcome.out + outcome.err)


def test_colour_is_for_those_who_want_it(monkeypatch):
    save({"a.md": OLD})
    assert "\x1b[" not in lint().out
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[31m" in lint().out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in lint().out


@pytest.mark.parametrize("arguments", [["lint", *RULES], ["lint", *RULES, "--json"], ["--help"]])
def test_a_closed_pipe_is_quiet_and_not_a_result(arguments):
    save({"a.md": OLD})
    reader, writer = os.pipe()
    os.close(reader)
    command = [PROGRAM_FOLDER / "plainly", *arguments]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=bare_environment(), timeout=120)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only valid names")
@pytest.mark.parametrize("output", FORMATS)
def test_a_name_that_is_not_utf_8_gets_its_findings(output):
    save({os.fsdecode(b"caf\xe9.md"): OLD})
    first, cached = lint("--format", output), lint("--format", output)
    assert (first.code, first) == (1, cached)
    assert "semicolon" in first.out
