"""A Quarto page through the commands that change it or judge a change."""

import pytest

import plainly as api
from plainly.normalizer.directives import suppression_of
from plainly.oracle.document import read_document
from plainly.oracle.finding import apply_edits
from plainly.writer_protocol import Answer
from tests.support.command import plainly

PAGE = """\
---
title: It isn't slow
---

::: {.callout-note title="Don't stop"}
The model doesn't fit `r nrow(df)` rows [@smith, p. 3; @lee], as @fig-fit shows.
:::

The cache^[It isn't large.] holds [all rows]{.mark} of Table \\@ref(tab:a).

<!-- plainly-disable-next-line contraction -->
It isn't on.

```{r}
a <- "It isn't prose"
```
"""
FIXED = PAGE.replace("doesn't", "does not").replace("isn't large", "is not large")


class Replacing:
    def __init__(self, *pairs):
        self._pairs = pairs

    def write(self, request):
        answer = "".join(f'<rewrite id="{name}">{text}</rewrite>' for name, text in request.passages.items())
        for old, new in self._pairs:
            answer = answer.replace(old, new)
        return Answer(answer)


def rewritten(text, *pairs):
    writer = Replacing(("; the", ". The"), *pairs)
    return api.rewrite(text, "a.qmd", writer=writer, review=False, max_attempts=1, select=["semicolon"]).text


def test_fix_changes_only_the_prose():
    assert api.fix(PAGE, "a.Rmd", unsafe=True).text == FIXED


def test_a_fix_wraps_no_word_into_the_place_of_a_list_marker():
    text = "- The server doesn't read the rows of the table that the first (a)\n  option names, and it stops there.\n"
    assert "\n  (a)" not in api.fix(text, "a.qmd").text
    assert "first\n  one option" in api.fix(text.replace("(a)", "one"), "a.qmd").text


@pytest.mark.parametrize(
    "text",
    [
        "::: a\nThe server has `r n` rows [@a; @b]; the client stops.\n:::\n",
        "i.  The server^[It is new.] starts; the client stops.\n",
        "The job ends.^[The server starts; the client stops.] It is done.\n",
        "| a |\n|---|\n\n: The server starts; the client stops. {#tbl-a}\n",
    ],
)
def test_a_sound_rewrite_is_taken(text):
    assert rewritten(text) == text.replace("; the", ". The")


@pytest.mark.parametrize("change", [("@a", "@b"), ("`r n`", "`r m`"), ("^[It is new.]", " (It is new.)")])
def test_a_rewrite_that_changes_markup_is_refused(change):
    text = "The server^[It is new.] has `r n` rows [@a]; the client stops.\n"
    assert rewritten(text) != text
    assert rewritten(text, change) == text


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("doesn't", "does not", 0),
        ("@lee", "@li", 1),
        ("@fig-fit", "@fig-all", 1),
        ("nrow", "ncol", 1),
        ("tab:a", "tab:b", 1),
        (".mark", ".kbd", 1),
        ("callout-note", "callout-tip", 1),
    ],
)
def test_guard(project, old, new, code):
    (project / "old.qmd").write_text(PAGE)
    (project / "new.qmd").write_text(PAGE.replace(old, new))
    assert plainly("guard", "old.qmd", "new.qmd").code == code


@pytest.mark.parametrize(
    ("above", "last"),
    [("|a|\n|-|\n\n", ": "), ("|a|\n|-|\n\n", "Table: "), ("Term\n", ": "), ("| One\n", "| "), ("a. One\n\n", "b. ")],
)
def test_a_new_directive_cuts_no_part_from_its_block(above, last):
    text, settings = f"{above}{last}It isn't on.\n", api.Settings()
    (finding,) = api.lint(text, "a.qmd")
    edits = suppression_of(finding, read_document(text, "a.qmd", None, settings.check), settings)
    assert api.lint(apply_edits(text, edits), "a.qmd") == []
    assert "\n<!--" not in apply_edits(text, edits)


def test_the_baseline_leaves_only_new_findings(project):
    (project / "a.Rmd").write_text(PAGE)
    assert plainly("baseline").code == 0
    (project / "a.Rmd").write_text(PAGE + "\n(a) We won't wait.\n")
    assert [line for line in plainly("lint").out.splitlines() if "error[" in line] == [
        'a.Rmd:18:8: error[contraction] Replace "won\'t" with "will not".'
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [("It has `r nrow(a)` rows.", "It has `r\nnrow(a)` rows."), ("It runs^[On Linux].", "It runs (On Linux).")],
)
def test_the_guard_sees_broken_inline_code_and_a_lost_footnote(project, old, new):
    (project / "old.qmd").write_text(old)
    (project / "new.qmd").write_text(new)
    assert [one["kind"] for one in plainly("guard", "old.qmd", "new.qmd", "--format", "json").json["breaches"]].count(
        "markup"
    ) == 1


def test_an_inline_footnote_is_no_aside():
    found = [
        plainly("lint", "--select", "aside", "--kind", "quarto", "-", stdin=f"The index{note} is large.").out
        for note in ("^[we rebuild it each night]", " (we rebuild it each night)")
    ]
    assert "aside" not in found[0] and "aside" in found[1]
