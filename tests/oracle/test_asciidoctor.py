"""Asciidoctor judges what the fixes, the rewrites and the directives make of a page."""

import re
import subprocess

import pytest

import plainly
from plainly.normalizer.directives import suppression_of
from plainly.oracle.engine import examine
from plainly.oracle.finding import apply_edits
from tests.support.command import require_program
from tests.support.words import settings_of

EVERYWHERE = {"headings": True, "tables": True, "block-quotes": True}
PAGE = """\
= The pump isn't loud
:tip: don't wait

See <<_why_it_doesnt_retry>>, <<When it won't start>> and <<speed>>.

== Why it doesn't retry

NOTE: The queue isn't full. See xref:can't.adoc[the page] and {tip}.

. The valve isn't open. +
It doesn't leak.
+
.What it doesn't print
[source,sh]
----
echo it isn't on <1>
----
<1> The line isn't long.

. The tank isn't full.
// It isn't checked.
It doesn't drain.
+
The lid isn't shut.

Wait.

mode:: It is a word
  that isn't fixed
  yet.
size::

  It doesn't grow.

[#start]
== When it won't start

[#speed]
== It isn't slow

[cols="1,m"]
|===
|It doesn't check. |it isn't prose
|It isn't safe. |x
|===
"""


@pytest.fixture
def render(tmp_path):
    def pages(*texts):
        """In one run, with the white space of the prose made even."""
        paths = [tmp_path / f"{number}.adoc" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        done = subprocess.run([require_program("asciidoctor"), "-e", "-v", *paths], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return [" ".join(path.with_suffix(".html").read_text().split()) for path in paths]

    return pages


def tags_and_code(html):
    return re.findall(r"<code.*?</code>|<[^>]+>", html)


def test_a_fix_changes_only_the_prose(render):
    settings = settings_of(check=EVERYWHERE)
    fixed = plainly.fix(PAGE, "a.adoc", unsafe=True, settings=settings).text
    rewritten = plainly.rewrite(PAGE, "a.adoc", writer="builtin", settings=settings).text
    assert [line for line in fixed.splitlines() if "n't" in line] == [
        "= The pump isn't loud",
        ":tip: don't wait",
        "See <<_why_it_doesnt_retry>>, <<When it won't start>> and <<speed>>.",
        "== Why it doesn't retry",
        "NOTE: The queue is not full. See xref:can't.adoc[the page] and {tip}.",
        "echo it isn't on <1>",
        "// It isn't checked.",
        "== When it won't start",
        "|It does not check. |it isn't prose",
    ]
    before, *after, careless = map(tags_and_code, render(PAGE, fixed, rewritten, PAGE.replace("open. +", "open.")))
    assert after == [before, before]
    assert careless != before


def test_a_directive_changes_nothing_in_the_page(render):
    settings = settings_of(select=["contraction"], check=EVERYWHERE)
    report = examine(PAGE, "a.adoc", settings)
    pages = [apply_edits(PAGE, suppression_of(finding, report.document, settings)) for finding in report.findings]
    silenced = [len(report.findings) - len(examine(page, "a.adoc", settings).findings) for page in pages]
    # No comment can stand between a plus sign and its listing, so the pair around that title also holds the callout.
    assert silenced == [1, 1, 1, 2, *[1] * 9]
    assert len(set(render(PAGE, *pages))) == 1


def test_a_wrap_makes_no_markup(render):
    start = "* The pump isn't fast, so it fills the small tank of the old "
    ends = ["plan B. Then", "a + b", "set iv) now", "a //b", "a [b]", "a .b", "a NOTE: b", "a • b", "[[id,the id]] now"]
    pages = [f"{start}{end}\n  or so +\n  on.\n// why\n  Done.\n" for end in ends]
    fixed = [plainly.fix(page, "a.adoc").text for page in pages]
    assert all("is not" in page for page in fixed)
    assert not [
        line for page in fixed for line in page.splitlines() if re.match(r" +(B\.|iv|//|\[|\.|NOTE|•|\+)", line)
    ]
    shown = render(*(page.replace("isn't", "is not") for page in pages), *fixed)
    assert shown[: len(pages)] == shown[len(pages) :]
