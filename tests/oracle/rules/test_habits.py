"""The rules for the habits of model-written prose. A row with no words is a near miss."""

import pytest

from tests.support.words import fixed, flagged

CASES = {
    "dash-chain": [
        ("Run it — once — then wait — a minute.", ["— once — then wait —"]),
        ("Run it -- once -- then wait -- a minute.", ["-- once -- then wait --"]),
        ("It runs — hourly. It waits — a lot. It ends — soon.", ["— hourly. It waits — a lot. It ends —"]),
        ("The cache — which is local — expires at noon.", []),
        ("It runs — hourly. It waits. It ends — soon. It is gone — for good.", []),
        ("The codes are 0 — success, 1 — findings, and 2 — a fault.", []),
        ("Read pages 3–5, 8–9 and 11–14.", []),
        ("[Home](a) — [Docs](b) — [Blog](c) — [Chat](d)", []),
        ('It prints "a — b — c — d".', []),
    ],
    "rhetorical-question": [
        ("The catch? It needs root.", ["The catch?"]),
        ("We doubled the pool. Did it help? Not at all.", ["Did it help?"]),
        ("Why is the build slow? Each package compiles the same files.", ["Why is the build slow?"]),
        ("Why is the build slow?", []),
        ("Which database do you use? The answer changes the plan.", []),
        ("Should I update the tests too? That takes a minute.", []),
        ("Is the disk full? If so, delete the old logs.", []),
        ("What failed? When did it start? Write both down.", []),
        ("# FAQ\n\nWhere are the logs? They are in the state folder.", []),
        ("- Where are the logs? They are in the state folder.", []),
        ("Where is it? It is here.\n\n" * 4, []),
    ],
    "drum-roll": [
        ("Here's the kicker: it never ran.", ["Here's the kicker"]),
        ("And the answer is surprisingly simple: sort the keys.", ["the answer is surprisingly simple"]),
        ("The big takeaway: batch the writes.", ["The big takeaway"]),
        ("It all comes down to one word: trust.", ["It all comes down to one word"]),
        ("Here's where it gets interesting.", ["Here's where it gets interesting"]),
        ("The truth table has four rows: one for each pair.", []),
        ("The problem: the disk is full.", []),
        ("Here is the output: `ok`.", []),
        ("Here's the thing:\n\n- one\n- two", []),
    ],
    "false-contrast": [
        ("This is not a bug. It is a design decision.", ["is not a bug"]),
        ("It's not magic, it's a hash map.", ["It's not magic"]),
        ("The goal is not speed. The goal is trust.", ["is not speed"]),
        ("Users don't want settings. They want defaults.", ["don't want settings"]),
        ("The call is not safe. It is for tests.", []),
        ("The store is not visible outside of the callback. The store is visible to each task in it.", []),
        ("If the value is not a number, it is a string.", []),
        ("The value is not a string. It is a list of bytes.", []),
        ("The file is not signed. It is a draft.", []),
        ("The first answer is not correct, but the cause was a typo.", []),
        ("The tool is not just a linter, it is a formatter.", []),
    ],
    "slogan": [
        ("We rebuilt it. Leaner. Smarter. Stronger.", ["We rebuilt it. Leaner. Smarter. Stronger."]),
        ("Less boilerplate. More building.", ["Less boilerplate. More building."]),
        ("One binary, one file, zero drama.", ["One binary, one file, zero drama."]),
        ("Optional. String. Defaults to none.", []),
        ("Open the file. Find the port. Change it.", []),
        ("Stop nginx. Delete logs. Start nginx.", []),
        ("Rebased. Tests pass. Ready for review.", []),
        ("- Fast.\n- Small.\n- Free.", []),
    ],
    "emoji": [
        ("It keeps running. 🚀", ["🚀"]),
        ("✨ Added workspaces ✨", ["✨", "✨"]),
        ("It works 🧑‍💻🌈", ["🧑‍💻🌈"]),
        ("It is out :tada:", [":tada:"]),
        ("⚠️ This deletes the data.", []),
        ("- ✅ Linux\n- ❌ Windows", []),
        ("React with 👍 to vote.", []),
        ("The font shows 📁 as a box.", []),
        ('It prints "done 🎉" and `🎉`.', []),
        ("Press ⌘ → to go on. © 2026", []),
    ],
    "flourish": [
        ("Retries are the beating heart of the system.", ["beating heart"]),
        ("Types are the cornerstone of the SDK.", ["cornerstone"]),
        ("The profiler shone once, and now shines a light on each frame.", ["shines a light"]),
        ("The backbone of the network has two links.", []),
        ("The server holds the keys, and a null acts as a sentinel for the end.", []),
        ("Back up the Mac to your Time Machine disk.", []),
    ],
    "stock-opening": [
        ("In today's fast-paced digital world, teams ship often.", ["In today's fast-paced"]),
        ("It works. So, let's dive into the router.", ["let's dive"]),
        ("Whether you're a beginner or an expert, it fits.", ["Whether you're a"]),
        ("The flag says whether you're a member.", []),
        ("At the end of the day shift, hand over.", []),
        ("Whether you are an admin or a member decides what you see.", []),
        ("Imagine this code in a loop.", []),
    ],
    "repeated-word": [
        ("Copy the the file.", ["the the"]),
        ("The the file is\nis gone.", ["The the", "is is"]),
        ("He said that that file had had a fault.", []),
        ("Log in in a browser.", []),
        ("What it is is a cache.", []),
        ("Run the Go go command on `a` `a` and 10 10.", []),
        ("Set the *name* name, and read the re-run run.", []),
    ],
}


@pytest.mark.parametrize(("rule", "text", "words"), [(rule, *case) for rule, cases in CASES.items() for case in cases])
def test_findings_and_near_misses(rule, text, words):
    assert flagged(rule, text) == words


def test_a_comment_has_notes_and_doubts_of_its_own():
    assert flagged("repeated-word", "# choose direction\n# direction 0 is forward\n", "a.py") == []
    assert flagged("repeated-word", "# choose the\n# the direction\n", "a.py") == ["the the"]
    assert flagged("rhetorical-question", "# Why is this slow? The lock is shared.\n", "a.py") == []


def test_the_subject_of_a_commit_can_have_an_emoji():
    assert flagged("emoji", "✨ Add workspaces\n\nThey are here 🎉\n", "COMMIT_EDITMSG") == ["🎉"]


@pytest.mark.parametrize(
    ("rule", "text", "result"),
    [
        ("emoji", "🚀 It is ready. 🎉", "It is ready."),
        ("emoji", "- 🎨 **Themes** work 💪 well", "- **Themes** work well"),
        ("repeated-word", "The the file is is gone.", "The file is gone."),
        ("repeated-word", "Copy the\nthe file.", "Copy the\nfile."),
    ],
)
def test_the_fix_is_unsafe(rule, text, result):
    assert (fixed(rule, text), fixed(rule, text, unsafe=True)) == (text, result)
