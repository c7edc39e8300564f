"""A directive silences its finding, and the real readers of the file see no change."""

import ast
import io
import re
import subprocess

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from markdown_it import MarkdownIt

from plainly.normalizer.directives import suppression_of
from plainly.oracle.engine import examine
from plainly.oracle.finding import apply_edits
from tests.support.words import settings_of

SETTINGS = settings_of(select=["contraction", "invalid-suppression"], check={"tables": True, "block-quotes": True})
OTHER = "It can't wait."


def as_html(text):
    return re.sub(r"<!--.*?-->|\s", "", MarkdownIt().enable("table").render(text))


def as_doctree(text):
    tree = publish_doctree(text, settings_overrides={"warning_stream": io.StringIO()})
    for comment in list(tree.findall(nodes.comment)):
        comment.parent.remove(comment)
    return tree.pformat()


def as_python(text):
    return ast.dump(ast.parse(text))


def as_output(text):
    return subprocess.run(["sh"], input=text, capture_output=True, text=True, check=True).stdout


READERS = {"md": as_html, "rst": as_doctree, "py": as_python, "sh": as_output}
CASES = [
    ("md", "It doesn't stop."),
    ("md", "# Jobs\nIt doesn't stop."),
    ("md", "One *line*\nand it doesn't stop."),
    ("md", "One line  \nand it doesn't stop."),
    ("md", "- One.\n- Don't *stop*.\n- Three."),
    ("md", "Steps:\n- Don't *stop*.\n- Two."),
    ("md", "1. One.\n\n2. Don't stop.\n\n3. Three."),
    ("md", "1. One.\n\n   It doesn't stop.\n\n3. Three."),
    ("md", "1. One.\n\n   ```\n   a\n   ```\n2. Don't stop."),
    ("md", "> One.\n>\n> It doesn't stop."),
    ("md", "| A | B |\n|---|---|\n| One | It doesn't stop. |"),
    ("md", "| A | B |\n|---|---|\n| One | Two |\n| Don't stop. | Two |"),
    ("mdx", "One line\nand it doesn't stop."),
    ("html", "<!DOCTYPE html><p>It doesn't stop.</p>\n<p>Two.</p>"),
    ("rst", "Jobs\n====\n\nIt doesn't stop."),
    ("rst", "One line\nand it doesn't stop."),
    ("rst", "One line\nand it doesn't stop::\n\n  code\n\n  more"),
    ("rst", "- One.\n- It doesn't stop.\n- Three."),
    ("rst", "#. One.\n\n   a\n\n#. It doesn't stop."),
    ("rst", "Steps:\n\n" + "#. One.\n\n" * 15 + "#. It doesn't stop." + "\n\n#. Last." * 15),
    ("rst", ".. note::\n   It doesn't stop."),
    ("txt", "One line\nand it doesn't stop."),
    ("py", "#!/usr/bin/env python\n# One line\n# and it doesn't stop.\na = 1"),
    ("py", "a = 1  # It doesn't stop."),
    ("py", 'def f():\n    """It doesn\'t stop."""'),
    ("py", 'def f():\n    """Sum.\n\n    It doesn\'t stop.\n\n    More.\n    """\n    return 1'),
    ("py", 'a = """\n"""  # It doesn\'t stop.'),
    ("sh", "#!/bin/sh\necho a \\\n  b # It doesn't stop.\necho c"),
    ("ts", "/**\n * One line\n * and it doesn't stop.\n */\nlet a;"),
    ("rs", "/// It doesn't stop.\nfn a() {}"),
]


def suppressed(text, name):
    report = examine(text, name, SETTINGS)
    return apply_edits(text, suppression_of(report.findings[0], report.document, SETTINGS))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("suffix", "start"), CASES)
def test_the_finding_goes_and_all_else_stays(suffix, start, line_end):
    marker = {"py": "# ", "sh": "# ", "ts": "// ", "rs": "// "}.get(suffix, "")
    text = f"{start}\n\n{marker}{OTHER}".replace("\n", line_end)
    new = suppressed(text, f"a.{suffix}")
    assert [finding.words for finding in examine(new, f"a.{suffix}", SETTINGS).findings] == ["can't"]
    assert set(re.findall(r"\r?\n", new)) == {line_end}
    if read := READERS.get(suffix):
        assert read(new.replace("\r", "")) == read(text.replace("\r", ""))


@pytest.mark.parametrize(("text", "name"), [("<template>\n<!-- § -->", "a.vue"), ("<p/>\n<!--\n§\n-->", "a.svelte")])
def test_the_markup_of_a_component_gets_its_own_form(text, name):
    new = suppressed(text.replace("§", OTHER), name)
    assert "<!-- plainly-disable" in new
    assert not examine(new, name, SETTINGS).findings


def test_a_finding_about_the_whole_text_is_turned_off_in_the_file():
    settings, text = settings_of(profile="chat", select=["word-budget"]), "The job runs.\n\n" * 200
    report = examine(text, "a.md", settings)
    new = apply_edits(text, suppression_of(report.findings[0], report.document, settings))
    assert new == f"{text}<!-- plainly-disable-file word-budget -->\n"
