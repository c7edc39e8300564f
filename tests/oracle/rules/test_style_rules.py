"""The rules that count, and those that read the shape of a sentence."""

import pytest

from tests.support.words import flagged


def sentence(words, opener="The"):
    return f"{opener} {' '.join(['disk'] * (words - 1))}."


INSTRUCTION = (
    "Copy the file to the new host and start the server before you remove the old file from the old host today."
)
DESCRIPTION = INSTRUCTION.replace("Copy the file", "We copy it")
HEADED = f"# Answer\n\n{sentence(251)}"


@pytest.mark.parametrize(
    ("rule", "text", "settings", "count"),
    [
        ("long-sentence", sentence(25), {}, 0),
        ("long-sentence", sentence(26), {}, 1),
        ("long-sentence", sentence(20, "Use `a b c` (as in the old notes) for 10 ms"), {}, 0),
        ("long-sentence", sentence(20), {"text-type": "procedural"}, 0),
        ("long-sentence", sentence(21), {"text-type": "procedural"}, 1),
        ("long-sentence", INSTRUCTION, {}, 0),
        ("long-sentence", INSTRUCTION, {"text-type": "auto"}, 1),
        ("long-sentence", DESCRIPTION, {"text-type": "auto"}, 0),
        ("long-sentence", sentence(11), {"limits": {"sentence-words": 10}}, 1),
        ("long-paragraph", "It runs. " * 6, {}, 0),
        ("long-paragraph", "It runs. " * 7, {}, 1),
        ("long-paragraph", "- It runs.\n" * 7, {}, 0),
        ("long-paragraph", "One line<br>" * 8, {}, 0),
        ("long-paragraph", "It runs. " * 3, {"limits": {"paragraph-sentences": 2}}, 1),
        ("word-budget", sentence(250), {}, 0),
        ("word-budget", sentence(251), {}, 1),
        ("word-budget", sentence(131), {"profile": "peer-eng"}, 1),
        ("word-budget", sentence(131), {"profile": "peer-eng", "limits": {"reply-words": 200}}, 0),
        ("word-budget", f"It runs.\n\n```\n{sentence(300)}\n```\n", {}, 0),
        ("word-budget", HEADED, {}, 1),
        ("word-budget", HEADED, {"limits": {"heading-lifts-reply-words": True}}, 0),
        ("prose-wall", f"{sentence(61)}\n\n" * 2, {}, 1),
        ("prose-wall", f"{sentence(60)}\n\n" * 2, {}, 0),
        ("prose-wall", f"{sentence(30)}\n\n" * 6, {}, 0),
        ("prose-wall", f"{sentence(61)}\n\n" * 2 + "- one\n", {}, 0),
    ],
    ids=lambda value: str(value)[:24],
)
def test_limits(rule, text, settings, count):
    assert len(flagged(rule, text, **settings)) == count


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It is not just a cache, it is a store.", ["is not just"]),
        ("It’s not just fast — it’s safe.", ["It's not just"]),
        ("This isn't merely a cache. It is a store.", ["isn't merely"]),
        ("It is not about speed; it is about cost.", ["is not about"]),
        ("The tool doesn't just warn, it repairs.", ["doesn't just"]),
        ("It is not just fast but safe.", ["is not just"]),
        ("Test all hosts, not just the first.", []),
        ("Do not just delete the file, it is in use.", []),
        ("It is not a cache, it is a store.", []),
        ("The job is not about to stop. It is slow.", []),
        ('He wrote "it is not just a cache, it is a store".', []),
    ],
)
def test_not_just(text, words):
    assert flagged("not-just", text) == words


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The index (we rebuild it each night) is large.", 1),
        ("The index — which nobody reads now — is large.", 1),
        ("The index—a tree of all keys—is large.", 1),
        ("The index -- it holds all keys -- is large.", 1),
        ("The index (a B-tree) is large.", 0),
        ("The index (see the next page) is large.", 0),
        ("The index is large (we rebuild it each night).", 0),
        ("The index is large — we rebuild it each night.", 0),
        ("It runs 1 – 5 jobs on hosts that have 2 – 4 cores.", 0),
    ],
)
def test_aside(text, count):
    assert len(flagged("aside", text)) == count


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Check the name. Verify the port.\n\nWe confirmed the route.", ["Verify", "confirmed"]),
        ("Verify the name. Then check the port. Verify the route.", ["check"]),
        ("Open the folder. The directories are empty.", ["directories"]),
        ("Delete the file. Then remove the other files.", ["remove"]),
        ("Delete the file. Then remove the cable.", []),
        ("Delete the user. Then remove the user from the group.", []),
        ("The health check fails. Verify the port.", []),
        ("Check out the branch. Verify the port.", []),
        ("Check the name. Verify the signature.", []),
        ("The display is dark. It shows the time.", []),
        ("Check the name. Run `verify` now.", []),
    ],
)
def test_synonym_rotation(text, words):
    assert flagged("synonym-rotation", text) == words
