"""Other people's words get no finding and no fix, and the author's own words beside them still do."""

import pytest

import plainly
from tests.support.words import flagged

BORROWED = [
    "Tap **Don't Allow** in the dialog.",
    "Tick **Don't show this again**, and close the pane.",
    "**Don't ask again** hides the dialog.",
    "- **Don't sync**: The files stay local.",
    "Select Don't ask again in the dialog.",
    "Open Settings > Focus > Don't Disturb.",
    "- **I'm not sure**: skips the question.",
    "Tick I've read the terms.",
    "Mark the issue as **won't fix**.",
    "Avoid forms such as can't, won't or isn't.",
    "User: I can't log in.",
    "The page responds with Sorry, we couldn't find it.",
    "<button>Don't save</button>",
    "The site has a Let's Encrypt certificate.",
    "Let's Encrypt issues the certificate.",
    "We follow You Aren't Gonna Need It here.",
    "Read What Every Programmer Should Know first.",
    "The I'm Feeling Lucky button opens the first hit.",
    "The log says 'host isn't ready; retry' each minute.",
    "The log says ‘You can’t do that.’ It stops.",
    "It prints 'the users' files aren't here' twice.",
    "The call fails with Couldn't resolve host.",
    "The tool shows Connection couldn't be opened, and it stops.",
    "If you get the error can't open file, check the path.",
    "A can't connect error means that the port is shut.",
    "error: couldn't find the ref; giving up",
    "It ends in ImportError: can't load the module.",
    "See [Why it doesn't retry](retry.md) for the cause.",
    "Look at [when it won't start](#startup) too.",
    "It is in [what isn't stored](faq/what-isnt-stored.md) too.",
    "- [Threads vs. tasks](https://example.com/a)",
    "![[Why we don't deploy on Friday]]",
    "It is small [see @ito2020, p. 3; @diaz2022].",
    "It is small (Ito 2020; Diaz 2022).",
    "The key is a [u16; 8] array.",
    "Send text/plain; charset=utf-8 as the type.",
    "The list has the form 1;2;3 in the file.",
]
OWN = {
    "Note: Don't stop the job.": ["Don't"],
    "There is one common error: users don't set the path.": ["don't"],
    "INFO and DEBUG lines aren't kept.": ["aren't"],
    "**Tip** Don't stop the job.": ["Don't"],
    "Warning: Don't stop the job.": ["Don't"],
    "It's Python, and we're done.": ["It's", "we're"],
    "Click **Save** if it doesn't close.": ["doesn't"],
    "Select Debug if you don't see a log.": ["don't"],
    "The error doesn't stop the job, and the logs aren't kept.": ["doesn't", "aren't"],
    "The '90s code isn't in the users' folders.": ["isn't"],
    "The 'safe' mode doesn't touch the 'fast' cache.": ["doesn't"],
    "Get a key [if you don't have one](https://example.com/k).": ["don't"],
    "Python's Global Interpreter Lock isn't free.": ["isn't"],
}


@pytest.mark.parametrize("text", BORROWED)
def test_no_finding_and_no_fix(text):
    assert [finding.words for finding in plainly.lint(text) if finding.severity == "error"] == []
    assert plainly.fix(text, unsafe=True).text == text


@pytest.mark.parametrize("text", OWN)
def test_the_words_of_the_author_are_still_checked(text):
    assert flagged("contraction", text) == OWN[text]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("COMMIT_EDITMSG", "Mend the dialog\n\n{}\n"),
        ("a.txt", "{}\n"),
        ("a.rst", "{}\n"),
        ("a.html", "<p>{}</p>\n"),
        ("a.py", "# {}\n"),
    ],
)
def test_each_format_knows_them(path, form):
    text = form.format("The Don't Save button shows 'It can't wait'. It isn't new.")
    assert plainly.fix(text, path).text == text.replace("isn't", "is not")


@pytest.mark.parametrize(
    ("old", "new"),
    [("Click **Don't Save**.", "Click **Do not Save**."), ("It prints 'Can't stop'.", "It prints 'Cannot stop'.")],
)
def test_a_writer_cannot_change_them(old, new):
    class Writer:
        def __init__(self, opening):
            self.opening = opening

        def write(self, request):
            return plainly.Answer(f'<rewrite id="p1">{self.opening} The cache is local. Each node has one.</rewrite>')

    text = f"{old} The cache is local; each node has one.\n"
    assert plainly.rewrite(text, writer=Writer(new), max_attempts=1).text == text.replace("; each", ". Each")
    assert plainly.rewrite(text, writer=Writer(old), max_attempts=1).clean


@pytest.mark.parametrize(
    ("text", "found"),
    {
        "Change can't to cannot in the error text.": [],
        "Replace do not with don't.": [],
        "Replace should with expect in the specs.": [],
        "Fix a typo: dont -> don't": [],
        "Mark each bit as don't care.": [],
        "Search the log for couldn't resolve host.": [],
        "Use what you can't with care.": ["can't"],
        "A cold cache -> don't restart it.": ["don't"],
        "The file that you asked for doesn't exist.": ["doesn't"],
        "The change shouldn't lead to errors.": ["shouldn't"],
    }.items(),
)
def test_word_that_the_sentence_only_mentions_gets_no_finding(text, found):
    assert {finding.words for finding in plainly.lint(text, select=["contraction", "banned-modal"])} == set(found)
