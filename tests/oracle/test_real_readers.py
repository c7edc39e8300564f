"""The programs that read a file judge each fix: docutils, markdown-it, go test and rustdoc."""

import io
import os
import re
import subprocess

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from markdown_it import MarkdownIt

import plainly
from tests.support.command import require_program
from tests.support.words import settings_of

# Each test gets an empty home, where rustup would find no toolchain.
RUSTUP = {"RUSTUP_HOME": os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup")}
EVERYWHERE = settings_of(check={"headings": True, "tables": True, "block-quotes": True})


@pytest.fixture(params=["fix", "unsafe", "rewrite"])
def repaired(request):
    def repair(text, path):
        if request.param == "rewrite":
            return plainly.rewrite(text, path, writer="builtin", settings=EVERYWHERE).text
        return plainly.fix(text, path, unsafe=request.param == "unsafe", settings=EVERYWHERE).text

    return repair


RST = """\
Read `the part that isn't stable <https://example.com/a>`_ first.

Why it doesn't retry
====================

The queue isn't full. See `the part that isn't stable`_ and `Why it doesn't retry`_.

When it won't start
-------------------

+------+------------------+
| fast | It doesn't check |
+------+------------------+

======== ====
It can't slow
======== ====
"""


def docutils_reading(text):
    warnings = io.StringIO()
    tree = publish_doctree(text, settings_overrides={"halt_level": 5, "warning_stream": warnings})
    return (
        warnings.getvalue().splitlines(),
        [link.get("refuri") or link.get("refid") for link in tree.findall(nodes.reference)],
        [section["ids"] for section in tree.findall(nodes.section)],
        len(list(tree.findall(nodes.entry))),
    )


def test_docutils_reports_nothing_new(repaired):
    fixed = repaired(RST, "a.rst")
    assert "The queue is not full." in fixed
    assert docutils_reading(RST)[0] == []
    assert docutils_reading(fixed) == docutils_reading(RST)
    assert docutils_reading(RST.replace("isn't stable <", "is not stable <"))[0]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("When it won't start\n-------------------\n", "When it will not start"),
        ("+----------------+\n| It can't check |\n+----------------+\n", "It cannot check"),
    ],
)
def test_a_writer_cannot_break_an_underline_or_a_border(text, answer):
    class Writer:
        def write(self, request):
            return plainly.Answer(f'<rewrite id="p1">{answer}</rewrite>')

    result = plainly.rewrite(text, "a.rst", writer=Writer(), max_attempts=1, settings=EVERYWHERE)
    assert (result.text, len(result.refused)) == (text, 1)


MARKDOWN = """\
See [the cause](#why-it-doesnt-retry), [what isn't kept] and [what isn't kept][]. It isn't long.

## Why it doesn't retry

## What another page can't lose

## It isn't slow {#speed}

| Mode | Note |
|---|---|
| fast | It doesn't check. |

[what isn't kept]: https://example.com/kept
"""


def links_and_anchors(text):
    tokens = MarkdownIt().enable("table").parse(text)
    links = [child.attrs["href"] for token in tokens for child in token.children or () if child.type == "link_open"]
    titles = [tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"]
    anchors = [title.partition("{#")[2].rstrip("}") or re.sub(r"[^\w -]", "", title).lower() for title in titles]
    return links, [anchor.replace(" ", "-") for anchor in anchors], [token.type for token in tokens]


def test_each_markdown_link_still_resolves(repaired):
    fixed = repaired(MARKDOWN, "a.md")
    assert all(words in fixed for words in ("It is not long.", "It is not slow {#speed}", "It does not check."))
    links, anchors, _ = links_and_anchors(fixed)
    assert len(links) == 3
    assert links[0][1:] in anchors
    assert links_and_anchors(fixed) == links_and_anchors(MARKDOWN)


GO = {
    "go.mod": "module pump\n\ngo 1.20\n",
    "pump.go": """\
// Package pump doesn't block.
package pump

/*
// The compiler doesn't see this line.
static const char *state(void) { return
"it isn't on"; }
#define NAME(words) #words
*/
import "C"

// State doesn't wait.
func State() string { return C.GoString(C.state()) }
""",
    "pump_test.go": """\
package pump

import "fmt"

func ExampleState() {
	// The pump doesn't start by itself.
	fmt.Println(State())
	fmt.Println()
	fmt.Println("You can't stop it; it waits.")
	// Output: it isn't on
	//
	// You can't stop it; it waits.
}
""",
}


@pytest.fixture(scope="module")
def go_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("go-cache")


def go_test_passes(files, folder, cache):
    for name, text in files.items():
        (folder / name).write_text(text)
    variables = {
        "GOCACHE": str(cache),
        "GOTOOLCHAIN": "local",
        "GOPROXY": "off",
        "CGO_ENABLED": "1",
        "CC": require_program("gcc"),
    }
    done = subprocess.run([require_program("go"), "test"], cwd=folder, env=os.environ | variables, capture_output=True)
    return done.returncode == 0


def test_go_test_gives_the_same_result(repaired, tmp_path, go_cache):
    fixed = {name: repaired(text, name) if name.endswith(".go") else text for name, text in GO.items()}
    assert "State does not wait" in fixed["pump.go"]
    assert "The compiler doesn't" in fixed["pump.go"]
    assert "The pump does not start" in fixed["pump_test.go"]
    assert go_test_passes(fixed, tmp_path, go_cache)
    careless = GO["pump_test.go"].replace("Output: it isn't", "Output: it is not")
    assert not go_test_passes(GO | {"pump_test.go": careless}, tmp_path, go_cache)


RUST = """\
//! The crate doesn't block.

/// Starts the pump. It doesn't wait. See [why it isn't slow], [what it can't do][] and [the limit][it won't grow].
///
/// # When it doesn't start
///
/// Read [the part above](#when-it-doesnt-start).
///
/// ```
/// assert_eq!("it isn't on".len(), 11); // It isn't prose.
/// ```
///
/// [why it isn't slow]: https://example.com/slow
/// [what it can't do]: https://example.com/limits
/// [it won't grow]: https://example.com/size
pub fn start() {}
"""


def rustdoc_reading(text, folder):
    (folder / "lib.rs").write_text(text)
    command = [require_program("rustdoc"), "lib.rs", "--crate-name", "pump", "--crate-type", "lib", "--out-dir", "doc"]
    done = subprocess.run(command, cwd=folder, env=os.environ | RUSTUP, capture_output=True, text=True)
    page = (folder / "doc/pump/fn.start.html").read_text()
    links = re.findall(r'href="(https://example[^"]*|#when[^"]*)"|id="(when[^"]*)"', page)
    return done.stderr, links, re.findall(r'<pre class="rust rust-example.*?</pre>', page, re.DOTALL)


def test_rustdoc_gives_the_same_result(repaired, tmp_path):
    fixed = repaired(RUST, "lib.rs")
    assert "It does not wait." in fixed
    before = rustdoc_reading(RUST, tmp_path)
    assert sum(link.startswith("https") for link, _ in before[1]) == 3
    assert rustdoc_reading(fixed, tmp_path) == before
    assert rustdoc_reading(RUST.replace("See [why it isn't", "See [why it is not"), tmp_path) != before
