"""Which strings of a notebook, an API description, a YAML file and front matter are prose."""

import json

import pytest
import yaml

import plainly
from tests.support.command import plainly as command
from tests.support.data_files import HOLDERS
from tests.support.notebooks import notebook
from tests.support.repository import save
from tests.support.words import fixed, flagged

FAULT = "It isn't on."
HEAD = "openapi: 3.1.0\n"


def nested(path):
    value = FAULT
    for key in reversed(path.split()):
        value = [value] if key == "0" else {key: value}
    return {"openapi": "3.1.0", **value}


@pytest.mark.parametrize(("name", "dump"), [("a.yml", yaml.safe_dump), ("a.json", json.dumps)])
@pytest.mark.parametrize(
    ("path", "is_prose"),
    {
        "info summary": True,
        "tags 0 externalDocs description": True,
        "paths /a get parameters 0 description": True,
        "paths /a get responses default description": True,
        "paths /a get responses 200 headers x-rate description": True,
        "components schemas default properties example description": True,
        "components schemas A properties properties properties value description": True,
        "components schemas A properties description description": True,
        "components examples one summary": True,
        "info title": False,
        "components examples one value description": False,
        "components schemas A example description": False,
        "components schemas A example pets 0 summary": False,
        "components schemas A examples 0 description": False,
        "components schemas A properties description example": False,
        "components schemas A properties properties default description": False,
        "components schemas A enum 0 description": False,
        "components links a parameters description": False,
        "components links a requestBody description": False,
        "paths /a get responses 200 examples application/json description": False,
        "paths /a get x-sample description": False,
    }.items(),
)
def test_the_prose_of_an_api_description(name, dump, path, is_prose):
    assert flagged("contraction", dump(nested(path)), name) == ["isn't"] * is_prose


@pytest.mark.parametrize(
    "value",
    [
        "It isn't on. # It is a note.",
        "&a It isn't on.",
        "\n    It isn't\n    on.",
        "|+ # A note.\n\n    It isn't on.\n\n",
        "|2\n        code can't\n\n    It isn't on.",
        ">-\n    ```\n\n    code can't\n\n    ```\n\n    It isn't on.",
        ">\n    It isn't on.\n\n\n        code can't",
        '"\\ud83d\\ude00 \x85\x9c\u2028 It isn\'t on."',
        '"It is\\\n    n\'t on."',
    ],
)
def test_each_form_of_a_scalar(value):
    text = f"{HEAD}info:\n  description: {value}\n  title: It isn't prose\n"
    result = fixed("contraction", text, "a.yaml")
    assert result.replace("is not", "isn't") == text.replace("is\\\n    n", "isn") != result


@pytest.mark.parametrize("value", ["!include isn't.md", "*a", "''", "|", "[It isn't on.]"])
def test_a_value_that_is_no_text(value):
    assert flagged("contraction", f"{HEAD}a: &a It isn't on.\ninfo:\n  description: {value}\n", "a.yaml") == []


@pytest.mark.parametrize(
    ("lines", "blocks"),
    [
        ("It has; a.\n\n    It has; b.", 2),
        ("It has; a\n\n    and has; b.", 1),
        ("It has; a\n\n    It has; b.", 2),
        ("It has; a\n\n    and has; the\n\n    Pump; b.", 1),
        ("It has; a:\n    - It has; b\n    - It has; c", 3),
        ("It has; a\n    - and has; b.", 1),
    ],
)
def test_the_blocks_of_a_folded_scalar_are_those_that_its_author_meant(lines, blocks):
    text = f"{HEAD}info:\n  description: >\n    {lines}\n"
    assert len({finding.context for finding in plainly.lint(text, "a.yaml", select=["semicolon"])}) == blocks


def test_the_comments_of_an_api_description_stay_prose():
    text = f"# It can't wait.\n{HEAD}info:\n  description: |\n    # It won't be a comment.\n\n    {FAULT}\n"
    assert flagged("contraction", text, "a.yaml") == ["can't", "isn't"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", f"description: {FAULT}\nservice:\n  openapi: 3.0.0\n"),
        ("a.yaml", f"swagger:\n  enabled: true\ndescription: {FAULT}\n"),
        ("a.yaml", f'description: {FAULT}\nspec: |\n  {{"openapi": "3.0.0"}}\n'),
        ("package.json", json.dumps({"description": FAULT, "dependencies": {"swagger": "2.0.1"}})),
    ],
)
def test_other_data_is_no_api_description(name, text):
    assert plainly.lint(text, name) == []
    assert plainly.lint(text, name, kind="openapi")


@pytest.mark.parametrize(
    ("keys", "found"),
    [([], []), (["help"], ["can't", "won't", "don't"]), (["b.help", "title"], ["won't", "don't", "isn't"])],
)
@pytest.mark.parametrize(("name", "frame"), [("a.yaml", "{}"), ("a.md", "\ufeff---\n{}---\n"), ("a.mdx", "---\n{}---")])
def test_a_setting_names_more_keys(keys, found, name, frame):
    data = (
        f"a:\n  help: It can't.\nb:\n  help: ['It won''t.', I don't.]\ntitle: \"{FAULT}\"\nexample:\n  help: {FAULT}\n"
    )
    assert flagged("contraction", frame.format(data).replace("\n", "\r\n"), name, check={"keys": keys}) == found


def test_front_matter_and_its_page_get_their_fixes_together():
    text = "---\ndescription: 'The user''s job doesn''t stop.'\nid: can't\n---\n\nIt isn't on.\n"
    expected = "---\ndescription: 'The user''s job does not stop.'\nid: can't\n---\n\nIt is not on.\n"
    assert fixed("contraction", text, check={"keys": ["description"]}) == expected


def test_the_setting_reaches_an_extension_but_no_example():
    text = f"{HEAD}info:\n  title: It can't.\n  x-note: It won't.\n  example:\n    title: {FAULT}\n"
    assert flagged("contraction", text, "a.yaml", check={"keys": ["title", "x-note"]}) == ["can't", "won't"]


def test_a_template_with_none_of_the_keys_needs_no_valid_yaml():
    assert flagged("contraction", "# It can't.\n{{- if .a }}\n", "a.yaml", check={"keys": ["help"]}) == ["can't"]


def test_each_cell_stands_alone_and_a_directive_reaches_the_next():
    cells = ["```\nIt won't.", "It can't.", "<!-- plainly-disable contraction -->", FAULT]
    text = notebook(("code", f"# {FAULT}"), ("markdown", ""), *(("markdown", cell) for cell in cells))
    assert [(one.words, one.cell) for one in plainly.lint(text, "a.ipynb")] == [("can't", 4)]


def test_a_list_can_cut_a_line_anywhere():
    text = notebook(("markdown", FAULT)).replace(FAULT, 'It ",\n"is", "n\'t on.')
    (finding,) = plainly.lint(text, "a.ipynb")
    assert (finding.line, finding.column) == (9, 2)
    assert HOLDERS["notebook"].load(plainly.fix(text, "a.ipynb").text).cells[0].source == "It is not on."


def test_no_fix_deletes_the_border_of_a_cell():
    text = notebook(("markdown", "It is on.\n\nI hope this helps!"), ("markdown", "I hope this helps!"), ("raw", "a"))
    cells = json.loads(plainly.fix(text, "a.ipynb", unsafe=True, select=["hollow-closer"]).text)["cells"]
    assert [cell["id"] for cell in cells] == ["c0", "c1", "c2"] and cells[0]["source"][0].startswith("It is on.")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.ipynb", notebook(("markdown", FAULT)).replace('"metadata": {},', "<<<<<<< HEAD", 1), "a.ipynb:6:4: this"),
        ("a.ipynb", notebook(("markdown", FAULT))[:110], "a.ipynb:8:5: this is not valid JSON"),
        ("a.ipynb", '{"worksheets": []}', "a.ipynb: this is not a notebook of format 4"),
        ("a.ipynb", '{"cells": [{"cell_type": "markdown", "source": [1]}]}', "$.cells[0].source[0]"),
        ("a.ipynb", "[" * 100_000, "over the limit of 100 levels"),
        ("a.json", f'{{"openapi": "3.0.0",\n"description": "{FAULT}",}}', "a.json:2:31: this is not valid JSON"),
        ("a.json", f'// A note.\n{{"openapi": "3.0.0", "description": "{FAULT}"}}', "a.json:1:1: this is not valid"),
        ("a.yaml", f"{HEAD}info:\n  description: {FAULT} See: b\n", "a.yaml:3:32: this is not valid YAML"),
        ("a.yaml", f'{HEAD}info:\n  description: "{FAULT}\n  title: a\n', "a.yaml:3:16: this is not valid YAML"),
        ("a.yaml", f"{HEAD}a: {'[' * 200}", "a.yaml:2:103: the nesting of the data is over the limit"),
    ],
    ids=range(10),
)
def test_a_broken_file_is_named_and_stays_and_the_others_run(project, name, text, message):
    save({name: text, "b.md": FAULT})
    outcome = command("fix", "--write")
    assert outcome.code == 2 and message in outcome.err
    assert ((project / name).read_text(), (project / "b.md").read_text()) == (text, "It is not on.")


def test_a_folder_run_finds_them_and_names_the_cell(project):
    files = {holder.name: holder.write(FAULT) for holder in map(HOLDERS.get, ["notebook", "json", "single"])}
    save(files | {"data.json": json.dumps({"description": FAULT}), "empty.ipynb": ""})
    report = command("lint", "--format", "json").json
    assert [(one["path"], one.get("cell")) for one in report["findings"]] == [
        ("a.ipynb", 2),
        ("a.json", None),
        ("a.yaml", None),
    ]
    assert report["skipped"] == [{"path": "data.json", "reason": "data file"}]
    assert "a.ipynb:16:9: error[contraction] Cell 2: " in command("lint").out
    assert command("lint", "--stdin-filename", "b.json", "-", stdin=files["a.json"]).code == 1
    assert "data file" in command("lint", "--stdin-filename", "b.json", "-", stdin="{}").out


def test_the_baseline_outlives_a_new_style_of_string(project):
    text = 'The "café" pump isn\'t on.'
    save({"a.yaml": HOLDERS["literal"].write(text), "a.ipynb": HOLDERS["notebook"].write(text)})
    assert command("baseline").code == 0
    save({"a.yaml": HOLDERS["double"].write(text), "a.ipynb": HOLDERS["notebook with strings"].write(text)})
    assert (command("lint").code, command("lint", "--no-baseline").code) == (0, 1)


def test_a_notebook_can_be_larger_than_a_page(project):
    text = notebook(("markdown", FAULT), ("code", "a")).replace("{}", json.dumps({"image": "A" * 11_000_000}), 1)
    save({"a.ipynb": text})
    assert command("fix", "--write").code == 0
    assert (project / "a.ipynb").read_text() == text.replace("isn't", "is not")


@pytest.mark.parametrize("math", ["$ a ; b $", "$a; b$", r"\\( a; b \\)", r"\\[ a; b \\]", "$$ a; b $$"])
def test_each_form_of_math_in_a_cell(math):
    text = notebook(("markdown", f"The loss is {math} here; it costs \\$5."))
    assert [one.column for one in plainly.lint(text, "a.ipynb")] == [text.splitlines()[7].index("; it") + 1]


def test_the_setting_tells_data_from_a_property_in_a_part_of_an_api_description():
    text = "default:\n  description: It can't.\nproperties:\n  example:\n    description: It won't.\n"
    assert flagged("contraction", text, "a.yaml", check={"keys": ["description"]}) == ["won't"]
    assert flagged("contraction", text, "a.yaml", check={"keys": ["default.description"]}) == ["can't"]


@pytest.mark.parametrize(("use", "found"), [("enum: [*d]", []), ("summary: *d", ["isn't"])])
def test_a_text_that_is_also_data_stays(use, found):
    assert flagged("contraction", f"{HEAD}info:\n  description: &d {FAULT}\n  {use}\n", "a.yaml") == found


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", HEAD + "info:\n  # §\n  description: |\n    It is on and\n    it isn't off.\n\n    It can't.\n"),
        ("a.php", "<?php\n// §\n/**\n * It is on and\n * it isn't off.\n *\n * It can't.\n */\n"),
        ("a.adoc", "// §\n[NOTE]\nIt isn't off.\n\nIt can't.\n"),
    ],
)
def test_a_directive_above_an_opener_covers_the_first_block(name, text):
    assert flagged("contraction", text.replace("§", "plainly-disable-next-line contraction"), name) == ["can't"]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("a.ipynb", notebook(("code", "a = 1")), notebook(("raw", "a = 1")), 'changed "code cell" to "raw cell"'),
        (
            "a.yaml",
            HEAD + "get:\n  summary: List all the pumps\ndelete:\n  summary: Remove one old valve\n",
            HEAD + "get:\n  summary: Remove one old valve\ndelete:\n  summary: List all the pumps\n",
            '"delete.summary"',
        ),
    ],
    ids=["type of a cell", "swapped texts"],
)
def test_the_guard_knows_where_a_string_belongs(project, name, old, new, message):
    save({f"old/{name}": old, name: new})
    outcome = command("guard", f"old/{name}", name)
    assert outcome.code == 1 and message in outcome.out
