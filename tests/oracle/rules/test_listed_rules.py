"""The rules that replace or delete a listed phrase. A row has the text, the words at fault and the unsafe fix."""

import pytest

from tests.support.words import fixed, flagged

SAME = None

CASES = {
    "slop-word": [
        ("The tool leverages a cache.", ["leverages"], "The tool uses a cache."),
        ("We utilized two disks.", ["utilized"], "We used two disks."),
        ("Utilizing a pool saves time.", ["Utilizing"], "Using a pool saves time."),
        ("It has showcased the API.", ["showcased"], "It has shown the API."),
        ("She spearheaded the move.", ["spearheaded"], "She led the move."),
        ("This is a crucial step.", ["crucial"], "This is a crucial step."),
        ("It has an intricate format.", ["intricate"], "It has a complex format."),
        ("Simply run the script.", ["Simply"], "Run the script."),
        ("You can simply\nrun it.", ["simply"], "You can\nrun it."),
        ("Simply put, the disk is full.", ["Simply put"], "The disk is full."),
        ("The page delves into locks.", ["delves into"], "The page examines locks."),
        ("It reads a plethora of formats.", ["a plethora of"], "It reads many formats."),
        ("There is a plethora of formats.", ["a plethora of"], SAME),
        ("It gives a plethora of advice.", ["a plethora of"], SAME),
        ("In order to build it, run make.", ["In order to"], "To build it, run make."),
        ("It loads no plugin in order to start fast.", ["in order to"], SAME),
        ("Use or leverage the cache.", ["leverage"], SAME),
        ("You can [delve](a.md) into it.", ["delve into"], SAME),
        ("This underscores the need for tests.", ["underscores"], "This shows the need for tests."),
        ("Start the name with an underscore.", [], SAME),
        ("The test harness starts the server.", [], SAME),
        ("Attach Delve to the process.", [], SAME),
        ("The bank has too much leverage.", [], SAME),
        ("The link is fully utilized.", [], SAME),
        ("Open leverage.py and call utilize(x).", [], SAME),
        ("Avoid \"simply\", 'crucial' and `leverage`.", [], SAME),
        ("The graph is simply connected.", [], SAME),
        ("The hooks run in order to the end.", [], SAME),
    ],
    "phrasal-verb": [
        ("We spun it up on Monday.", ["spun it up"], "We started it on Monday."),
        ("The job spins up a worker.", ["spins up"], "The job starts a worker."),
        ("Spin the server up first.", ["Spin the server up"], "Start the server first."),
        ("The team carried out the test.", ["carried out"], "The team did the test."),
        ("The test was carried out twice.", ["carried out"], "The test was done twice."),
        ("It got rid of the lock.", ["got rid of"], "It removed the lock."),
        ("We have run into a problem.", ["run into"], "We have encountered a problem."),
        ("Find out why it stops.", ["Find out"], "Learn why it stops."),
        ("Run it to find out.", ["find out"], SAME),
        ("Log in, set up the key and roll back the change.", [], SAME),
        ("The spin up of a pod is slow.", [], SAME),
        ("The disk spins down at night.", [], SAME),
        ("The list shows up to ten rows.", [], SAME),
        ("Leave the key out of the log.", [], SAME),
    ],
    "hedging": [
        ("It is worth noting that the port is open.", ["It is worth noting that"], "The port is open."),
        ("It’s worth noting that `a` is set.", ["It's worth noting that"], "`a` is set."),
        ("Needless to say, keys are secret.", ["Needless to say"], "Keys are secret."),
        ("Please note that iOS has no shell.", ["Please note that"], SAME),
        ("Please note that it is slow and that it locks.", ["Please note that"], SAME),
        ("The key, needless to say, is secret.", ["needless to say"], SAME),
        ("It could potentially fail.", ["could potentially"], SAME),
        ("The cause is probably the disk.", [], SAME),
        ("Note that the port is open.", [], SAME),
        ("Zoom in as far as you can see the grid.", [], SAME),
    ],
    "marketing": [
        ("It has a seamless installer.", ["seamless"], "It has an installer."),
        ("We ship an elegant parser.", ["elegant"], "We ship a parser."),
        ("World-class engineers wrote it.", ["World-class"], "Engineers wrote it."),
        ("It seamlessly joins the cluster.", ["seamlessly"], "It joins the cluster."),
        ("It has a blazing-fast index.", ["blazing-fast"], "It has a fast index."),
        ("It has a powerful SQL engine.", ["powerful"], SAME),
        ("The parser is robust.", ["robust"], SAME),
        ("It is a robust parser.", ["robust"], SAME),
        ("It has a fast and powerful parser.", ["powerful"], SAME),
        ("It has a very powerful parser.", ["powerful"], SAME),
        ("It gives world-class performance.", ["world-class"], SAME),
        ("A robust mutex survives its owner.", [], SAME),
        ("The median is robust to outliers.", [], SAME),
        ("Use a more powerful machine.", [], SAME),
    ],
    "latin-abbrev": [
        ("Use an editor, e.g. Vim.", ["e.g."], "Use an editor, for example, Vim."),
        ("Use an editor e.g. Vim.", ["e.g."], "Use an editor, for example, Vim."),
        ("Use the first (i.e. lowest) port.", ["i.e."], "Use the first (that is, lowest) port."),
        ("Give a name, e.g.:", ["e.g."], "Give a name, for example:"),
        ("It is the text, i.e. the label; it is short.", ["i.e."], "It is the text, that is, the label; it is short."),
        ("Doe et al. (2020) and Lee et al., 1999 show it.", [], SAME),
        ("Build it with e.g. make.", ["e.g."], SAME),
        ("It is size vs. speed, or cost vs time.", ["vs.", "vs"], "It is size versus speed, or cost versus time."),
        ("It holds keys, tokens, etc.", ["etc."], SAME),
        ("Etc. is short. See Lee et al. (cf. page 2).", ["Etc.", "et al.", "cf."], SAME),
        ("One port is open, viz. 22.", ["viz."], "One port is open, namely, 22."),
        ("Edit /etc/fstab in VS Code, or in VS.", [], SAME),
        ("The files are in etc. The etc folder is small.", [], SAME),
        ("Open main.cf. Then visit example.ie. It fails in IE.", [], SAME),
        ("It serves three countries (ie, de, fr).", [], SAME),
        ("Open the viz. It shows the load.", [], SAME),
    ],
    "narration": [
        ("Let me look at the log.", ["Let me look"], SAME),
        ("Now I’ll check the tests.", ["I'll check"], SAME),
        ("First, I searched the repository.", ["First, I searched"], SAME),
        ("Let me know the port.", [], SAME),
        ("Let's look at an example.", [], SAME),
        ("I will check again tomorrow.", [], SAME),
        ("The flag does not let me see the log.", [], SAME),
    ],
    "flourish": [
        ("A cache is no silver bullet.", ["silver bullet"], SAME),
        ("No agent, no server, just one file.", ["No agent, no server, just"], SAME),
        ("Less setup, more code.", ["Less setup, more code"], SAME),
        ("With less memory, more jobs fail.", [], SAME),
        ("No agent runs, and no server starts.", [], SAME),
    ],
    "unapproved-word": [
        ("Obtain a key prior to the call.", ["Obtain", "prior to"], SAME),
        ("The client attempts a login.", ["attempts"], SAME),
        ("The third attempt fails.", [], SAME),
        ("Acquire the lock.", [], SAME),
    ],
}
ROWS = [(rule, *row) for rule, rows in CASES.items() for row in rows]


@pytest.mark.parametrize(("rule", "text", "words", "repaired"), ROWS)
def test_findings_and_unsafe_fix(rule, text, words, repaired):
    assert flagged(rule, text) == words
    assert fixed(rule, text, unsafe=True) == (repaired or text)
    assert fixed(rule, text) == text


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ("Some need a key. E.g., this one does.", "Some need a key. For example, this one does."),
        ("Use the last (i.e., newest) one.", "Use the last (that is, newest) one."),
        ("Use one name (eg, the first).", "Use one name (for example, the first)."),
        ("I.e., it stops.", "That is, it stops."),
        ('It prints "e.g., a" and `i.e., b`.', 'It prints "e.g., a" and `i.e., b`.'),
    ],
)
def test_latin_before_a_comma_has_a_safe_fix(text, repaired):
    assert fixed("latin-abbrev", text) == repaired


def test_simply_stays_where_a_negation_is_about_it():
    assert flagged("slop-word", "You cannot simply delete it. Never simply retry.") == []
