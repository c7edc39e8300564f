"""A file gives the same result in each form that an editor can save it in."""

import os
import re
import sys
import unicodedata

import pytest

import plainly
from tests.support.command import plainly as command
from tests.support.marked_cases import FIX_CASES, LINT_CASES, RULES

WHOLE_FILE_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.rstrip("\n"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}
FORMS = WHOLE_FILE_FORMS | {
    "curly apostrophes": lambda text: re.sub(r"(?<=\w)'(?=\w)", "’", text),
    "no-break spaces": lambda text: re.sub(r"(?<=\bthe) | (?=café)", "\xa0", text),
    "tabs": lambda text: re.sub(r"(?<=\bthe) | (?=café)", "\t", text),
}

# It has a safe fix, a fix that only a rewrite makes, and a finding that stays.
ONE, TWO = "The café's job doesn't wait; the queue is full.", "It has the résumé of the user, etc."
NEW_ONE = "The café's job does not wait. The queue is full."
FILES = {
    "a.md": "# Title\n\n- {one}\n\n```\nit's; code\n```\n\n{two}\n",
    "a.mdx": "import A from 'a';\n\n<A>\n  {one}\n</A>\n\n{two}\n",
    "a.txt": "{one}\n\n{two}\n",
    "a.html": "<p>{one}</p>\n<pre>it's; code</pre>\n<p>{two}</p>\n",
    "a.rst": "Title\n=====\n\n.. note::\n\n   {one}\n\n{two}\n",
    "a.py": 'def f():\n\t"""{one}"""\n\treturn "it\'s; code"\n# {two}\n',
    "a.ts": "/**\n * {one}\n */\nconst a = `it's; code`;\n// {two}\n",
    "a.go": "package a\n\nfunc f() {{\n\t// {one}\n}}\n// {two}\n",
    "a.rs": "/// {one}\nfn f() {{}}\n// {two}\n",
    "a.c": "/* {one} */\nint a;\n// {two}\n",
    "a.sh": "# {one}\ncat <<EOF\n# it's; code\nEOF\n# {two}\n",
    "a.rb": "=begin\n{one}\n=end\na = 1\n# {two}\n",
    "a.pl": "# {one}\nmy $a;\n# {two}\n",
    "a.yaml": "# {one}\na: |\n  # it's; code\n# {two}\n",
    "a.toml": "# {one}\na = 1\n# {two}\n",
    "COMMIT_EDITMSG": "Add a queue\n\n{one}\n\n{two}\n",
}
forms = pytest.mark.parametrize("save", FORMS.values(), ids=FORMS)
whole_file_forms = pytest.mark.parametrize("save", WHOLE_FILE_FORMS.values(), ids=WHOLE_FILE_FORMS)


def findings(text, name, select=None):
    return [(found.rule, found.line, found.words) for found in plainly.lint(text, name, select=select)]


@forms
def test_each_format_gives_the_findings_of_the_clean_file(save):
    for name, frame in FILES.items():
        text = frame.format(one=ONE, two=TWO)
        assert [rule for rule, *_ in findings(text, name)] == ["contraction", "semicolon", "latin-abbrev"], name
        assert findings(save(text), name) == findings(text, name), name


@forms
@pytest.mark.parametrize(
    ("arguments", "new"),
    [(["fix"], ONE.replace("doesn't", "does not")), (["rewrite", "--writer", "builtin"], NEW_ONE)],
    ids=["fix", "rewrite"],
)
def test_a_write_keeps_the_form(project, save, arguments, new):
    def saved(one):
        # Only the word that the rewrite itself writes differs from a fresh save.
        texts = {name: save(frame.format(one=one.replace("The q", "the q"), two=TWO)) for name, frame in FILES.items()}
        return {name: re.sub(r"(?<=wait\. )t", "T", text).encode() for name, text in texts.items()}

    for name, content in saved(ONE).items():
        (project / name).write_bytes(content)
    assert command(*arguments, "--write", *FILES).code == 1
    assert {name: (project / name).read_bytes() for name in FILES} == saved(new)


@whole_file_forms
def test_the_hard_cases_hold_in_each_form(save):
    for case in LINT_CASES:
        rules = list(RULES.values())
        assert findings(save(case.text), case.name, rules) == findings(case.text, case.name, rules), case.label()
    for case in FIX_CASES:
        assert plainly.fix(save(case.text), case.name).text == save(case.fixed), case.label()


@pytest.mark.parametrize("name", ["READ ME.MD", "My Notes/Día 1.Md", "e\u0301 (copy).markdown", "-a.md", "[a]*.md"])
@pytest.mark.parametrize("is_named", [True, False], ids=["named", "in a folder"])
def test_the_name_of_a_file_does_not_matter(project, name, is_named):
    page = project / name
    page.parent.mkdir(exist_ok=True)
    page.write_text("It isn't code.\n\n~~~\nit isn't prose\n~~~\n")
    target = name if is_named else "."
    assert [found["path"] for found in command("lint", "--format", "json", "--", target).json["findings"]] == [name]
    assert command("fix", "--write", "--", target).code == 0
    assert page.read_text() == "It is not code.\n\n~~~\nit isn't prose\n~~~\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
@pytest.mark.parametrize(
    "steps",
    [
        [["rewrite", "--writer", "builtin"], ["rewrite", "--writer", "builtin", "--write"]],
        [["start", "."], ["session", "list"], ["session", "apply"]],
    ],
    ids=["preview", "session"],
)
def test_a_name_that_is_not_utf_8_survives_a_stored_file(project, steps):
    page = project / os.fsdecode(b"caf\xe9.md")
    page.write_text("It isn't late.\n")
    assert [command(*step).code for step in steps] == [0] * len(steps)
    assert page.read_text() == "It is not late.\n"


@pytest.mark.parametrize("arguments", [["lint"], ["fix", "--write"], ["rewrite", "--writer", "builtin", "--write"]])
@pytest.mark.parametrize(("encoding", "cause"), [("cp1252", "0xe9 on line 1"), ("utf-16", "UTF-16")])
def test_another_encoding_is_named_and_the_other_files_run(project, arguments, encoding, cause):
    content = "The café isn't open.\n".encode(encoding)
    (project / "a.md").write_bytes(content)
    (project / "b.md").write_text("It isn't late.\n")
    outcome = command(*arguments, ".")
    assert outcome.code == 2
    assert re.search(rf"a\.md: .*{cause}.*save it as UTF-8", outcome.err)
    assert (project / "a.md").read_bytes() == content
    assert "b.md" in outcome.out or (project / "b.md").read_text() == "It is not late.\n"
