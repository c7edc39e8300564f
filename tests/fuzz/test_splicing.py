"""No answer of a writer changes the code around a passage. The judges are parsers that plainly does not use."""

import ast
import re
import tomllib
from html.parser import HTMLParser

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String

import plainly
from plainly.normalizer.layout import fit_in, take_out
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.referee import steps as referee

OLD = "The lock expires after one hour; the worker renews it."
NEW = "The lock expires after one hour. The worker renews it."


def python_code(text):
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body[0].value.value = ""
    return ast.dump(tree)


def html_markup(text):
    events, parser = [], HTMLParser()
    for event in ("handle_starttag", "handle_endtag", "handle_comment", "handle_pi", "handle_decl", "unknown_decl"):
        setattr(parser, event, lambda *values: events.append(values))
    parser.feed(text)
    return events


def tokens_of(language):
    lexer = get_lexer_by_name(language)
    return lambda text: [
        value for kind, value in lexer.get_tokens(text) if value.strip() and kind not in Comment and kind != String.Doc
    ]


FILES = {
    "docstring": ("a.py", 'def f():\n    """@"""\n    return "a"\n', python_code),
    "short docstring": ("a.py", "def f():\n    '@'\n    return 'a'\n", python_code),
    "python comment": ("a.py", "a = 1  # @\nb = 2\n", python_code),
    "toml": ("a.toml", "a = [\n  # @\n  1,\n]\n", tomllib.loads),
    "yaml": ("a.yaml", "a:\n  # @\n  b: 1\n", yaml.safe_load),
    "html": ("a.html", "<ul>\n  <li>@</li>\n  <li><b>Go.</b></li>\n</ul>\n", html_markup),
    "block comment": ("a.ts", "/**\n * @\n */\nlet a = 1; /* b */\n", tokens_of("typescript")),
    "line comment": ("a.c", "int a; // @\nint b;\n", tokens_of("c")),
}
NOISE = [
    *"\n\r\f\x85\u2028\\\"'`#<>&*/{}",
    *["\n\n", "\n- ", '"""', "*/", "/*", "??/", "\\\n", "<!--", "<?", "<!", "</", "<b>", "</li>", "<a "],
]


@st.composite
def answers(draw):
    """A good repair with noise in it, which is harder to refuse than pure noise."""
    words = re.split("( )", NEW)
    for place, noise in draw(
        st.lists(st.tuples(st.sampled_from([0, 2, 11, 12, 19]), st.sampled_from(NOISE)), max_size=2)
    ):
        words.insert(len(words) if place == 19 else place, noise)
    return "".join(words)


def rewritten(text, name, answer):
    return record(referee.start(text, name, plainly.Settings()), {"p1": answer}).text


@pytest.mark.parametrize(("name", "frame", "code_of"), FILES.values(), ids=FILES)
def test_a_good_answer_goes_in(name, frame, code_of):
    assert rewritten(frame.replace("@", OLD), name, NEW) == frame.replace("@", NEW)


@pytest.mark.parametrize(("name", "frame", "code_of"), FILES.values(), ids=FILES)
@given(answer=answers(), line_end=st.sampled_from(["\n", "\r\n"]))
def test_no_answer_changes_the_code_or_the_line_ends(name, frame, code_of, answer, line_end):
    text = frame.replace("@", OLD).replace("\n", line_end)
    new = rewritten(text, name, answer)
    assert code_of(new) == code_of(text)
    assert set(re.findall(r"\r\n?|\n", new)) == {line_end}


@pytest.mark.parametrize(
    ("name", "frame", "opener"),
    [
        *(("a.html", "<p>@</p>", opener) for opener in ("<", "</", "<?", "<!", "<b>", "</b>", "{{ ", "{% ")),
        *(("a.md", "<div>\n@\n</div>", opener) for opener in ("<", "{{ ", "{% ")),
        *(("a.mdx", "@", opener) for opener in ("<", "<=", "{")),
    ],
)
def test_an_answer_cannot_add_markup_that_has_no_end(name, frame, opener):
    text = frame.replace("@", OLD)
    assert rewritten(text, name, NEW.replace("worker", f"{opener}worker")) == text
    old, new = (frame.replace("@", words.replace("worker", f"{opener}worker")) for words in (OLD, NEW))
    assert rewritten(old, name, NEW.replace("worker", f"{opener}worker")) == new


LINES = st.lists(
    st.sampled_from(["It runs.", "The job waits for the lock of the worker and", "stops", "in `a b`"]),
    min_size=1,
    max_size=5,
)


@given(LINES, LINES, st.sampled_from([("a.md", "", ""), ("a.md", "- ", "  "), ("a.c", "// ", "// ")]))
@example(["The job waits for the lock", "It runs.", "stops"], ["It runs."], ("a.md", "", ""))
def test_a_new_wrap_keeps_each_word(old, new, place):
    name, lead, prefix = place
    text = lead + f"\n{prefix}".join(["The lock is old; it", *old])
    [passage] = referee.start(text, name, plainly.Settings(select=("semicolon",))).passages
    assert take_out(fit_in(" ".join(new), passage.frame, passage.source), passage.frame) == " ".join(new)
