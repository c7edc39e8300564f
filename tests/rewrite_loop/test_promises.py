"""The promises of the design, on generated documents and generated writer output."""

import re

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import plainly
from plainly import Answer, Settings
from plainly.oracle.finding import apply_edits
from plainly.rewrite_loop.attempt.driver import run_loop
from plainly.rewrite_loop.referee.steps import start
from plainly.rewrite_loop.run.block_changes import changes_of
from plainly.rewrite_loop.sessions.submission import record_submission
from plainly.settings.rewrite import Rewrite
from tests.support.model_writers import EditingWriter, split_semicolons

SENTENCES = [
    "The job runs each night.",
    "The worker doesn't wait for `a;b`.",
    "The lock expires after 30 minutes; the worker renews it.",
    "You can **only** read the [guide](./a_(b).md), e.g., on a train.",
    "The upload may fail on a café link.",
    "It’s **not** a fault, and we *won't* retry.",
    "I hope this helps.",
]
CONTAINERS = [
    ("", ""),
    ("- ", "  "),
    ("1.\t", "\t"),
    ("- Item.\n  - ", "    "),
    ("!!! note\n\n    ", "    "),
    ("> [!NOTE]\n> ", "> "),
    ("[^n]: ", "    "),
]
FIXTURES = [
    "# Don't; stop",
    "```sh\ncan't; won't\n```",
    "| a | b |\n| - | - |\n| it's; | x |",
    "---",
    "> It isn't; so.",
]
MARKUP = [
    "\n\n",
    "\n",
    "```",
    "# ",
    "> ",
    "- ",
    "1. ",
    "    ",
    "<!--",
    "<div>",
    "|",
    "\n---\n",
    "`",
    '"',
    "(",
    "\\",
    "\r",
]


@st.composite
def paragraphs(draw):
    lead, prefix = draw(st.sampled_from(CONTAINERS))
    sentences = draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3))
    return lead + draw(st.sampled_from([" ", f"\n{prefix}"])).join(sentences)


@st.composite
def documents(draw):
    blocks = draw(st.lists(paragraphs() | st.sampled_from(FIXTURES), min_size=1, max_size=5))
    text = "\n\n".join(blocks) + draw(st.sampled_from(["\n", ""]))
    return draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@st.composite
def edits(draw):
    """A good repair with markup or noise thrown in, which is harder to refuse than pure noise."""
    noise = draw(st.lists(st.tuples(st.floats(0, 1), st.sampled_from(MARKUP) | st.text(max_size=4)), max_size=2))

    def edit(text):
        pieces = re.split(r"(?<=\. )", split_semicolons(text).replace(" may ", " can "))
        for place, insert in noise:
            pieces.insert(round(place * len(pieces)), insert)
        return "".join(pieces)

    return edit


def errors(text):
    return sum(finding.severity == "error" for finding in plainly.lint(text))


def skeleton(text):
    """By a parser with none of our settings, so that the referee is not its own judge."""
    tokens = (
        MarkdownIt("commonmark")
        .enable("table")
        .parse(re.sub(r"(?m)^(!!! note|\[\^n\]:)", "1.  ", text.lstrip("\ufeff")))
    )
    kinds = ("fence", "code_block", "heading_open", "table_open", "hr", "blockquote_open", "html_block")
    return [(token.type, token.content) for token in tokens if token.type in kinds]


def in_a_list_context(text):
    return "!!! note" in text or "[^n]" in text


@given(documents(), st.booleans())
def test_fix_is_idempotent_and_adds_no_error(text, unsafe):
    fixed = plainly.fix(text, unsafe=unsafe).text
    assert plainly.fix(fixed, unsafe=unsafe).text == fixed
    assert errors(fixed) <= errors(text)
    assert ("\r\n" in fixed, fixed.startswith("\ufeff")) == (
        "\r\n" in text and "\n" in fixed,
        text.startswith("\ufeff"),
    )


@given(
    documents(),
    st.lists(edits(), min_size=1, max_size=3),
    st.integers(1, 4),
    st.booleans(),
)
def test_no_writer_makes_a_document_worse_and_the_loop_ends(text, attempts, cap, small):
    writer = EditingWriter(*attempts)
    first = start(text, "a.md", Settings(rewrite=Rewrite(max_attempts=cap, normalize=False, small_model=small)))
    last = run_loop(first, writer).state

    # A small model gets one request for each passage.
    assert last.attempt <= len(writer.requests) <= last.attempt * (len(first.passages) if small else 1)
    assert last.attempt <= cap
    assert errors(last.text) == len(last.blocking(last.findings)) <= errors(text)
    assert in_a_list_context(text) or skeleton(last.text) == skeleton(text)
    for literal in ("`a;b`", "./a_(b).md", "30"):
        assert last.text.count(literal) == text.count(literal)

    bounds = [0, *(offset for passage in first.passages for offset in passage.span), len(text)]
    outside = [re.escape(text[start:end]) for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    assert re.fullmatch(".+".join(outside), last.text, re.DOTALL)


@given(documents(), st.text() | st.binary().map(lambda data: data.decode("latin-1")))
def test_noise_for_an_answer_changes_nothing(text, noise):
    class NoiseWriter:
        def write(self, request):
            return Answer(noise)

    assert plainly.rewrite(text, writer=NoiseWriter()).text == plainly.fix(text).text


@given(documents())
def test_the_changes_of_a_rewrite_add_up_to_its_text(text):
    state = run_loop(start(text, "a.md", Settings()), None).state
    assert apply_edits(text, [change.edit for change in changes_of(state)]) == state.text


@given(documents(), documents())
def test_a_whole_text_from_anywhere_changes_only_the_failing_passages(text, other):
    first = start(text, "a.md", Settings())
    if first.phase == "reworking":
        [last] = record_submission([first], other)
        assert errors(last.text) <= errors(first.text)
        assert [fixture in last.text for fixture in FIXTURES] == [fixture in first.text for fixture in FIXTURES]
