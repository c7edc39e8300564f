"""The real Vale, with small styles."""

import json
import shutil
import sys

import pytest

from tests.support.command import ROOT, plainly, plainly_program, require_program
from tests.support.repository import commit, git, save, save_script

INI = "StylesPath = styles\nMinAlertLevel = suggestion\n\n[docs/*.{md,mdx}]\nBasedOnStyles = T\n"
RULES = {
    "Words": "extends: substitution\nmessage: \"Use '%s', not '%s'.\"\nlevel: error\nignorecase: true\n"
    "action: {name: replace}\nswap: {repo: repository, prior to: before}",
    "Very": "extends: existence\nmessage: \"Remove '%s'.\"\nlevel: error\naction: {name: remove}\ntokens: [very]",
    "Will": "extends: existence\nmessage: \"Avoid '%s'.\"\nlevel: error\ntokens: [will]",
    "Soon": "extends: existence\nmessage: Say when.\nlevel: suggestion\ntokens: [soon]",
    "Case": "extends: capitalization\nmessage: Use sentence case.\nlevel: error\nscope: heading\nmatch: $sentence\n"
    "threshold: 1.0",
}
CONTRACTIONS = (
    "extends: substitution\nmessage: \"Use '%s' instead of '%s'.\"\nlevel: {}\nignorecase: true\n"
    'swap: {{do not: "don\'t", it is: "it\'s"}}'
)
# It makes each swap of its arguments, and logs the request.
WRITER = r"""
import re, sys
prompt = sys.stdin.read()
open("requests.log", "a").write(prompt + "\0")
for key, text in re.findall(r'<passage id="(p\d+)">\n(.*?)\n</passage>', prompt, re.DOTALL):
    for old, new in zip(sys.argv[1::2], sys.argv[2::2]):
        text = text.replace(old, new)
    print(f'<rewrite id="{key}">{text}</rewrite>')
"""


@pytest.fixture(autouse=True)
def style(project, monkeypatch):
    require_program("vale")
    monkeypatch.delenv("VALE_CONFIG_PATH", raising=False)
    git("init")
    save({".vale.ini": INI, **{f"styles/T/{name}.yml": text for name, text in RULES.items()}})


def found(*arguments, **options):
    outcome = plainly("lint", "--json", *arguments, **options)
    return [(one["rule"], one["line"], one["column"], one["words"]) for one in outcome.json["findings"]]


def rewrite(project, home, text, *swaps):
    save({"docs/a.md": text, home / "writer.py": WRITER})
    command = " ".join([sys.executable, str(home / "writer.py"), *(f"'{words}'" for words in swaps)])
    done = plainly_program("rewrite", "docs", "--vale", "--write", "--no-review", "--writer-command", command)
    log = project / "requests.log"
    return (project / "docs/a.md").read_text(), log.read_text().split("\0")[:-1] if log.exists() else [], done


def test_an_alert_has_its_name_its_level_and_its_place():
    save({"docs/a.md": "\ufeffIt ends soon.\r\n\r\n😀é `repo` is a **repo**.\r\n", "b.md": "A repo.\n"})
    findings = plainly("lint", "--vale", "--json", "--select", "semicolon").json["findings"]
    assert [[one[key] for key in ("rule", "severity", "line", "column", "end_column")] for one in findings] == [
        ["T.Soon", "warning", 1, 9, 13],
        ["T.Words", "error", 3, 18, 22],
    ]
    assert findings[1]["message"] == "Use 'repository', not 'repo'."
    assert found("--select", "semicolon") == []


def test_the_place_of_a_heading_with_code_is_exact():
    save({"docs/a.md": "# The `run` Big Command\n"})
    assert found("--vale") == [("T.Case", 1, 3, "The `run` Big Command")]


def test_an_alert_is_not_in_a_tag_that_has_the_same_words():
    save({"docs/a.md": 'It runs.\n\n<Lesson title="Big Page">Watch it</Lesson>\n\n## Big Page\n'})
    assert found("--vale") == [("T.Case", 5, 4, "Big Page")]


def test_standard_input_and_a_run_from_a_subfolder_match_the_sections(project, monkeypatch):
    save({"docs/-a.md": "A repo.\n"})
    assert found("--vale", "--stdin-filename", "docs/b.md", stdin="A repo.\n") == [("T.Words", 1, 3, "repo")]
    assert found("--vale", "-", stdin="A repo.\n") == []
    monkeypatch.chdir(project / "docs")
    assert found("--vale") == [("T.Words", 1, 3, "repo")]


def test_only_the_user_turns_it_on(project, home):
    save({"docs/a.md": "A repo.\n", "plainly.toml": "vale.enabled = true\n"})
    outcome = plainly("lint")
    assert outcome.code == 0 and '"vale.enabled" has no effect here' in outcome.err
    assert plainly("config", "set", "--user", "vale.enabled", "true").code == 0
    assert (plainly("lint").code, plainly("lint", "--no-vale").code) == (1, 0)
    assert plainly("lint", "--set", "vale.target.name=a").code == 2
    (project / ".vale.ini").unlink()
    assert plainly("lint").code == 0


def test_a_changed_style_passes_the_cache():
    save({"docs/a.md": "A repo.\n"})
    assert found("--vale")
    save({"styles/T/Words.yml": RULES["Words"].replace("repo:", "depot:")})
    assert found("--vale") == []


def test_levels_suppression_the_baseline_and_a_diff():
    commit({"docs/a.md": "A repo.\n\n<!-- plainly-disable-next-line T.Will -->\nIt will end.\n"})
    assert [rule for rule, *_ in found("--vale")] == ["T.Words"]
    assert found() == found("--vale", "--ignore", "T.Words") == []
    save({"docs/a.md": "A repo.\n\nIt will end.\n"})
    assert [rule for rule, *_ in found("--vale", "--diff", "HEAD")] == ["T.Will"]
    assert "holds 2 findings" in plainly("baseline", "--vale").err
    assert "holds 2 findings" in plainly("baseline").err
    assert found("--vale") == []
    save({"docs/a.md": "A repo.\n"})
    assert "holds 1 finding" in plainly("baseline", "--vale", "--prune").err


def test_a_rule_whose_file_has_a_small_letter_can_be_turned_off():
    page = "It will end.\n\n<!-- plainly-disable-next-line T.future -->\nIt will start.\n"
    save({"styles/T/future.yml": RULES["Will"], "docs/a.md": page})
    assert found("--vale", "--ignore", "T.Will") == [("T.future", 1, 4, "will")]
    assert found("--vale", "--ignore", "T.Will,T.future") == []


def test_replace_and_remove_are_unsafe_fixes():
    text = "Prior to a very old repo, it will end.\n"
    arguments = ("fix", "--vale", "--stdin-filename", "docs/a.md")
    assert plainly(*arguments, stdin=text).out == text
    assert plainly(*arguments, "--unsafe", stdin=text).out == "Before an old repository, it will end.\n"


def test_the_writer_repairs_the_rest(project, home):
    text = "# The Big Page\n\nThe job will stop the repo.\n\n| a |\n|---|\n| It will stop |\n"
    swaps = ("will stop", "stops", "repo", "repository", "The Big Page", "# The big page")
    result, requests, done = rewrite(project, home, text, *swaps)
    assert result == "# The big page\n\nThe job stops the repository.\n\n| a |\n|---|\n| It stops |\n"
    assert (done.code, len(requests)) == (0, 1) and "(T.Will): Avoid 'will'." in requests[0]


def test_vale_runs_again_on_each_candidate(project, home):
    text = "# The Big Page\n\nThe job will stop.\n"
    result, requests, done = rewrite(project, home, text, "will stop", "stops very fast", "Big Page", "large page")
    assert (result, done.code) == (text, 1)
    assert 'It adds "very" (T.Very)' in requests[1] and "Links depend on the words of this heading" in requests[1]


def test_an_alert_that_no_rewrite_can_repair_is_only_reported(project, home):
    save({"styles/T/Size.yml": 'extends: metric\nmessage: Too long.\nlevel: error\nformula: words\ncondition: "> 3"'})
    text = '---\ntitle: A very good page\n---\n# The repo\n\nIt says "it will end".\n\n> It will end.\n'
    result, requests, done = rewrite(project, home, text)
    assert (result, requests, done.code) == (text, [], 1)
    assert "No rewrite of a passage can repair 5 findings" in done.err


@pytest.mark.parametrize("text", ["Do not stop it. We do not wait.\n", "Don't stop it, because it's busy.\n"])
def test_a_conflict_is_said_once_and_costs_no_attempt(project, home, text):
    save({"styles/T/Short.yml": CONTRACTIONS.format("error")})
    result, requests, done = rewrite(project, home, text)
    assert (result, requests, done.code) == (text, [], 1)
    assert done.err.count('set rules.contraction = "off"') == done.err.count("T.Short = NO") == 1


def test_the_setting_that_a_conflict_names_settles_it(project, home):
    save({"styles/T/Short.yml": CONTRACTIONS.format("error"), "docs/a.md": "Do not stop it.\n"})
    assert 'rules.contraction = "off"' in plainly("lint", "--vale").err
    save({"plainly.toml": 'rules.contraction = "off"'})
    assert rewrite(project, home, "Do not stop it.\n", "Do not", "Don’t")[0] == "Don’t stop it.\n"


def test_an_error_wins_a_conflict_with_a_suggestion():
    save({"styles/T/Short.yml": CONTRACTIONS.format("suggestion")})
    outcome = plainly("fix", "--vale", "--unsafe", "--stdin-filename", "docs/a.md", stdin="Don't stop it.\n")
    assert (outcome.out, outcome.code) == ("Do not stop it.\n", 0)


def test_referee_mode_goes_on_in_another_folder(project, home, monkeypatch):
    save({"docs/a.md": "The job will stop.\n"})
    assert plainly("start", "docs/a.md", "--vale").json["passages"][0]["findings"][0]["rule"] == "T.Will"
    monkeypatch.chdir(home)

    def record(text):
        return plainly("record", "-", stdin=json.dumps({"passages": {"p1": text}})).json

    assert "T.Very" in str(record("The job stops very fast.")["refused"])
    assert record("The job stops.")["clean"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({".vale.ini": INI.replace("= T", "= Google")}, 'Vale does not find the style "Google"'),
        ({".vale.ini": INI.replace("= styles", "= gone")}, "Vale does not find the folder of styles"),
        ({"styles/T/Bad.yml": "extends: nothing"}, "Bad.yml:1: 'extends' key must be one of"),
    ],
)
def test_a_fault_of_the_setup_is_one_message(files, cause):
    save({"docs/a.md": "A repo.\n", "docs/b.md": "A repo.\n", **files})
    for command in ("lint", "rewrite", "start"):
        outcome = plainly(command, "docs", "--vale")
        assert (outcome.code, outcome.err.count(cause), outcome.err.count("\n")) == (2, 1, 1)


def test_a_missing_or_foreign_program_and_a_missing_file(project, home, monkeypatch):
    save({"docs/a.md": "A repo.\n"})
    monkeypatch.setenv("PATH", str(home))
    assert "`vale` is not on PATH" in plainly("lint", "docs/a.md", "--vale").err
    save_script(home / "vale", "#!/bin/sh\necho hello\n")
    assert "is not the JSON of Vale" in plainly("lint", "docs/a.md", "--vale").err
    (project / ".vale.ini").unlink()
    assert "--vale needs a .vale.ini" in plainly("lint", "docs/a.md", "--vale").err


def test_a_file_that_vale_cannot_read_spoils_no_other():
    save({"docs/a.md": "---\na: b: c\n---\nA repo.\n", "docs/b.md": "A repo.\n", "docs/c.mdx": "A repo.\n"})
    outcome = plainly("lint", "docs", "--vale", "--json")
    assert (outcome.code, [one["path"] for one in outcome.json["findings"]]) == (2, ["docs/b.md"])
    assert "docs/a.md:1: yaml" in outcome.err and "docs/c.mdx: Vale failed: mdx2vast not found" in outcome.err


def test_the_style_of_the_eval_loads(project):
    shutil.copytree(ROOT / "evals/data/vale", project, dirs_exist_ok=True)
    save({"a.md": "Please wait 5ms.\n"})
    assert [rule for rule, *_ in found("a.md", "--vale")] == ["House.Please", "House.Units"]
