"""Any text in any format: each finding points at its words, and the line ends do not matter."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainly

NAMES = ["a.md", "a.mdx", "a.html", "a.rst", "a.txt", "COMMIT_EDITMSG"]
NAMES += [f"a.{suffix}" for suffix in ("py", "ts", "tsx", "go", "rs", "c", "swift", "kt", "scala")]
NAMES += [f"a.{suffix}" for suffix in ("sh", "zsh", "rb", "pl", "yaml", "toml")]
FRAGMENTS = [
    *["It isn't late. ", "The 🚀 job isn't e\u0301; it waits"] * 8,
    *["\n", "\n\n", "\n# ", "\n// "] * 4,
    *" \t\f\v\x1c\x85\u2028\ufeff\ufffc\\\"'`()[]{}<>*_|$#=:",
    *["    ", "/* ", " */", "\n * ", '"""', '\n"""', "def f():\n  ", "a = ", "${", "<<E\n", "\nE\n", "\n=pod\n\n"],
    *["\n=begin\n", "\n=end\n", "a: |\n  ", "- ", "1. ", "> ", "<p>", "</p>", "<b>", "</b>", "<!--", "-->", "&amp;"],
    *["\n.. note:: ", "::\n\n  ", "\n====\n", ":a: ", "``", "\n```\n", "\n+--+\n", "== ==\n", "@param a ", "Args:\n  "],
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join)
names = pytest.mark.parametrize("name", NAMES)


def findings(text, name):
    return plainly.lint(text, name, select=["contraction", "semicolon"])


def without_wraps(text):
    return re.sub(r"[\s#/*>]", "", text)


@names
@given(texts, st.sampled_from(["\r\n", "\r"]))
def test_a_finding_has_the_line_and_the_column_of_its_words(name, text, line_end):
    text = text.lstrip("\ufeff")
    places = [(found.line, found.column, found.words) for found in findings(text, name)]
    assert all(text.split("\n")[line - 1].startswith(words, column - 1) for line, column, words in places)
    saved = "\ufeff" + text.replace("\n", line_end)
    assert [(found.line, found.column, found.span.of(saved)) for found in findings(saved, name)] == places
    fixed = plainly.fix(saved, name, select=["contraction"]).text
    # A fix that makes its line too wide also moves a line break, with the comment marker after it.
    assert without_wraps(fixed).replace("isnot", "isn't") == without_wraps(saved)
    assert fixed.replace("is not", "isn't") == saved or max(map(len, text.split("\n"))) > 50
