from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plainly
from plainly.oracle.formats import format_of
from tests.support.outlines import directives, outline, places, prose

CODE = [
    ('```{r a, fig.cap="Use `b`; c"}\nd;\n\ne;\n```\nText.', "Text."),
    ("One.\n```{python}\n#| label: a;\nb;\n```\nTwo.", "One. | Two."),
    ("```{{r}}\na;\n```\n\n```{=html}\n<p>b;</p>\n```\n\n~~~ {.c}\nd;\n~~~\nText.", "Text."),
    ("````markdown\n```{r}\na;\n```\nb;\n````\nText.", "Text."),
    ("```{note}\na;\n```", ""),
    ("1. One\n\n    ```{r}\na;\n\nb;\n    ```\n\n2. Two", "One | Two"),
    ("- One\n\n  ```\na;\n```\n\nTwo", "One | Two"),
    ("One\n      ```{r}\n      a;\n\nb;\n      ```\nTwo", "One | Two"),
    ('```{r}\na <- "\n    ```\n"; b\n```\nText.', "Text."),
    ("It has `r a$b; c` and `{python} d; e` and `f;`{.r} and `<b>`{=html}.", "It has § and § and § and §."),
    ("It has `r a\n+ b; c` rows.", "It has § rows."),
    ("- A ` mark\n- A ` mark", "A ` mark | A ` mark"),
    ("One <!-- a;\n\n```{r}\nb;\n```\n--> two.", "One two."),
    ("Use `<!--` here.\n\n```{r}\na;\n```\n\nUse `-->`.", "Use § here. | Use §."),
    ("import 'a'", "import 'a'"),
]

BLOCKS = [
    ('::: {.callout-note title="It\'s; a title"}\n## A; b\nOne.\n:::\nTwo.', "One. | Two."),
    (':::: {#a\n  b="c; d"}\n::: code\nnote: one\n  two\n:::\n::::', "note: one two"),
    ("One.\n\n---\na: b; c\n\nd: |\n  e; f\n...\n\nTwo.", "One. | Two."),
    ("One.\n\n---\n# a\n'b': c; d\n---\nTwo.", "One. | Two."),
    ("One.\n\n---\nTwo.\n\n---\n\nThree.", "One. | Two. | Three."),
    ("One.\n\n---\nclass: a\n\n```\n---\nb;\n```\nTwo.", "One. | class: a | Two."),
    ("% A; b\n% C\n\n%\\VignetteEngine{a; b}\n\nText.", "Text."),
    ("{{< include a;b.qmd >}}\nUse {{< var a.b >}} or {{{< c; d >}}} now.", "Use § or § now."),
    ("| One\n|   two\n  and more\n|\n| Three", "One | two and more | Three"),
    ("Term\n~ One\n\nTerm\n\n:   Two\n\n    Three\n\n        a;", "Term | One | Term | Two | Three"),
    ("a. One\nb. Two\n\n   Three\n\n(iv) Four\n\n     Five\n#. Six", "One | Two | Three | Four | Five | Six"),
    ("(@) One\n(@good) Two\n\n    Three\n\nA)  Four", "One | Two | Three | Four"),
    ("B. Russell wrote\n(a) this.\n\np. 3 has it.\n\ndid. it", "B. Russell wrote (a) this. | p. 3 has it. | did. it"),
    ("- One\n  (a) two\n- It was\n  2024. Three", "One | two | It was | Three"),
    ("(ref:a) One.\n\nSee (ref:a).", "One. | See §."),
    ("[a]: `r b(c); d`\n\n[e]: f.png {width=1; g}\n\nText.", "Text."),
]

TABLES = [
    ("+---+-----+\n| a | b;  |\n+===+=====+\n| c | - d |\n+---+-----+\n\n: One. {#tbl-a}", "One. "),
    ("    a  b;\n-----  ---\n    c  d;\n\nTable: One\ntwo.", "One two."),
    ("--- ---\na   b;\n--- ---\n\nText.", "Text."),
    ("-------\na   b;\nc   d\n--- ---\ne   f;\n\ng   h;\n-------\n\nText.", "Text."),
    ("a | `b|c`\n--+--|-\nd; | e\nTable: One.", "One."),
    ("::: a\nb   c\n--- ---\nd   e;\n:::\nText.", "Text."),
    ("- One\n- - -\nTwo", "One | Two"),
]

INLINE = [
    ("It holds [see @a, p. 3; also -@b] and [-@c][@d].", "It holds § and §§."),
    (f"It holds [{'as we said; ' * 9}@a].", "It holds §."),
    ("@it's and @a:b_c. See @fig-utilize, @{a;b} and @d [p. 3; 4].", "§'s and §. See §, § and §."),
    ("It holds.[@a] It is so.^2^ Write to me@a.org @ noon.", "It holds. It is so. Write to § @ noon."),
    (r"See Figure \@ref(fig:a) and (\#eq:b).", "See Figure § and §."),
    ('A [short *text*]{.a b="c; d"} and [un mot]{lang=fr}.', "A short text and §."),
    ('See [one](a b;c "d)"){e="f; g"}, [two](`r h(); i`) and ![j; k](l){m=n}.', "See one, two and §."),
    ("See [What's new] and [this][What's new]. [It is late.]", "See § and this. [It is late.]"),
    ("One^[Two [three](a) [@b].] four.", "One (Two three §.) four."),
    ("H~2~O, ~~old~~ and 2^10^, in ~5 or ^6.", "H§O, old and 2§, in ~5 or ^6."),
    (r"See Fig.\ 3 of \pkg[a]{b; {c}}{d}\index{e; f} in \LaTeX.", "See Fig. 3 of § in §."),
    (r"See www.a.org.\index{b; c} Stop.", "See §. Stop."),
    ("\\newpage\n\\newcommand{\\a}[1]{b;\n\nc}\n\\def\\d{e; f}\nText.", "Text."),
    (r"Let $2 ab; c$, $n$th, $d = `r e$f`; g$, $h \text{ $i$; }$ and \[j; k\].", "Let §, §th, §, § and §."),
    ("Edit index.qmd and intro.Rmd.", "Edit § and §."),
    ("It costs $5; or $6.", "It costs $5; or $6."),
    ("So $a\n+ b; c$ and $$d = `r e`\n- f;$$ hold.", "So § and § hold."),
    ("So \\begin{a} b;\n\n- c \\end{a} holds.\n\n$$\nd;\n$$ {#eq-e}", "So § holds."),
]


@pytest.mark.parametrize(("text", "expected"), CODE + BLOCKS + TABLES + INLINE)
def test_prose(text, expected):
    assert prose(text, "quarto") == expected.strip()


@pytest.mark.parametrize("name", ["a.qmd", "a.Rmd", "a.RMD", "a.Rmarkdown"])
def test_names(name):
    assert format_of(name).kind == "quarto"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(a) One", [("One", "item", "blocks", "    ")]),
        ("| One", [("One", "paragraph", "line", "")]),
        ("(ref:a) One", [("One", "paragraph", "line", "")]),
        (": One", [("One", "paragraph", "lines", "  ")]),
        ("Table: One", [("One", "paragraph", "lines", "")]),
        ("a b  c\n---- --\n", [("a b", "table", "line", ""), ("c", "table", "line", "")]),
        ("+-----+---+\n| ``` | a |\n| b   |   |\n| ``` |   |\n+-----+---+", [("a", "table", "line", "")]),
    ],
)
def test_a_block_says_what_can_replace_it(text, expected):
    assert places(text, "quarto") == expected


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("::: a\nSee [@b; @c]; stop.\n:::\n", (2, 13)),
        ("It is `r a; b`.^[Stop; wait.]\n", (1, 22)),
        ("\ufeff```{r}\r\na;\r\n```\r\n\r\ni.\tStop; wait.", (5, 8)),
    ],
)
def test_places(text, place):
    assert [(one.line, one.column) for one in plainly.lint(text, "a.qmd", select=["semicolon"])] == [place]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- One (a) two", "- One\n  (a) two"),
        ("- One @a. Two", "- One\n  @a. Two"),
        ("One `r a` two", "One `r\na` two"),
        ("One `{python} a\nb` two", "One `{python} a b` two"),
        ("One $a % b\nc$ two", "One $a % b c$ two"),
        ("- One part B.", "- One part\n  B."),
        ("Term\n: One (2024) two", "Term\n: One\n  (2024) two"),
        ("One ~ two", "One\n~ two"),
        ("One\\ two", "One\\\ntwo"),
        ("One^[two]", "One (two)"),
        ("# One two {-}", "# One {-} two"),
        ("a b  c\n---- --\n", "a b c\n---- --\n"),
        ("+-----+\n| a b |\n+-----+", "+-----+\n| ab |\n+-----+"),
    ],
)
def test_a_change_that_pandoc_or_knitr_would_see_changes_the_landmarks(old, new):
    before, after = (
        [kind for kind, _ in outline(text, "quarto").landmarks if kind not in ("list", "item")] for text in (old, new)
    )
    assert before != after


def test_a_directive_counts_in_a_comment_and_not_in_a_chunk():
    text = "::: a\n<!-- plainly-disable b -->\n:::\n\n```{r}\n<!-- plainly-disable c -->\n```"
    assert directives(text, "quarto") == [("plainly-disable", "b")]


FRAGMENTS = [
    *["word", "a.", "@a", "^[", "](a)", "{.a}", "{-}", "`r a`", "$$", "\\a", "\\begin{a}", "\\end{a}", "<!--", "-->"],
    *"[]{}()^~$`*|\\:",
    *[
        " ",
        "    ",
        "\t",
        "\n",
        "\n",
        "\n\n",
        "\n> ",
        "\n- ",
        "\n(a) ",
        "\n: ",
        "\n| ",
        "\n:::",
        "\n```{r}\n",
        "\n```\n",
    ],
    *["\n---\n", "\n-- --\n", "\n+--+\n", "\n|-|\n", "\nTable: ", "(ref:a) ", "a: b", "[^a]: ", "<p>"],
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_spans_are_in_order_for_any_text(text):
    blocks = outline(text, "quarto").blocks
    assert all(first.span.end <= second.span.start for first, second in pairwise(blocks))
    for block in blocks:
        spans = [block.prose.span(index, index + 1) for index in range(len(block.prose.text))]
        assert all(block.span.contains(span) and span.start < span.end for span in spans)
        assert all(first == second or first.end <= second.start for first, second in pairwise(spans))
