"""The checks that need no parse: machine text, numbers and chatter."""

import pytest

import plainly

BROKEN = [
    ("Run `make test` first.", "Run `make tests` first.", "code", "The rewrite lost `make test`."),
    ("Run the tests.", "Run the tests with `-x`.", "code", "The rewrite added `-x`, which is not in the source."),
    ("Set `debug` here.", "Set debug here.", "code", "The rewrite lost the code marks of `debug`."),
    ("Edit /etc/app.conf now.", "Edit /etc/apps.conf now.", "code", 'The rewrite lost "/etc/app.conf".'),
    ("Pass --force to it.", "Pass --forced to it.", "code", 'The rewrite lost "--force".'),
    ("It needs version 1.2.3.", "It needs version 1.2.4.", "code", 'The rewrite lost "1.2.3".'),
    ("Read [the guide](a.md).", "Read [the guide](b.md).", "link", 'The rewrite lost the link target "a.md".'),
    (
        "Read [the guide](a.md) and [the list](b.md).",
        "Read [the guide](b.md) and [the list](a.md).",
        "link",
        'The rewrite gives "the guide" the target of another link.',
    ),
    ('It prints "disk full".', 'It prints "disk is full".', "quotation", 'The rewrite lost "disk full".'),
    ("Greet {{ name }} here.", "Greet {{ user }} here.", "markup", 'The rewrite lost "{{ name }}".'),
    ("A client SHOULD retry.", "A client MUST retry.", "obligation", 'The rewrite lost the key word "SHOULD".'),
    ("Wait 30 minutes.", "Wait some minutes.", "number", 'The rewrite lost "30 minutes".'),
    ("Wait 30 minutes.", "Wait 30 seconds.", "number", 'The rewrite lost "30 minutes".'),
    ("It holds 4 GB.", "It holds 4 GiB.", "number", 'The rewrite lost "4 GB".'),
    ("Store it at -5 °C.", "Store it at 5 °C.", "number", 'The rewrite lost "-5 °C".'),
    ("It needs Python 3.10.", "It needs Python 3.1.", "number", 'The rewrite lost "3.10".'),
    ("It ends in March 2025.", "It ends in June 2025.", "number", 'The rewrite lost the month "March".'),
    ("It ends on 3 May.", "It ends on 3 July.", "number", 'The rewrite lost the month "May".'),
    (
        "Deprecated: Use the pool.",
        "Use the pool.",
        "label",
        'The rewrite changed the label "Deprecated". Keep its words as they are.',
    ),
    ("It retries.", "It retries 3 times.", "number", 'The rewrite added "3", which is not in the source.'),
    ("Logs stay for a week.", "Logs stay for a month.", "number", 'The rewrite changed "a week" to "a month".'),
    ("The __init__ method runs.", "The init method runs.", "code", 'The rewrite lost "__init__".'),
    ("Set __tablename__ first.", "Set __table__ first.", "code", 'The rewrite lost "__tablename__".'),
    (
        "The job is stopped.",
        "The job stops. Do you want a shorter text?",
        "chatter",
        "The rewrite added a question to the reader. Give only the passage.",
    ),
    ("The job stops.", " \n", "chatter", "The rewrite has no text."),
    (
        "The job is stopped.",
        "Here is the rewritten text: The job stops.",
        "chatter",
        'The rewrite added the remark "Here is the rewritten text". Give only the passage.',
    ),
    ("It stops.", "```\nIt stops.\n```", "chatter", "The rewrite stands in a code fence. Give only the passage."),
    (
        "It stops at the end.",
        "It stops at",
        "chatter",
        'The rewrite stops in the middle of a sentence, at "It stops at".',
    ),
]

FAITHFUL = [
    ("Run `make\ntest` first.", "First, run `make test`."),
    ("Edit the file setup.py now.", "Edit the file `setup.py` now."),
    ("It prints “disk full.”", 'It prints "disk full".'),
    ("Read **[the guide](a.md)**; it is short.", "Read the [guide](a.md). It is short."),
    ("`sync` reads the file and writes the log.", "`sync` reads the file. `sync` writes the log."),
    ("A client MUST retry; a server MAY refuse.", "A client MUST retry. A server MAY refuse."),
    ("The API is fast and __stable__ now.", "The API is fast and stable now."),
    ("Sessions end once an hour has elapsed.", "Sessions end after one hour."),
    ("It ends on March 3, 2025.", "It ends on 3 March 2025."),
    ("Set max\\_size here.", "Set max_size here."),
    ("Wait four hours.", "Wait 4 hours."),
    ("Wait an hour.", "Wait 60 minutes."),
    ("It holds 1,500 rows.", "It holds 1500 rows."),
    ("It holds twenty-five rows.", "It holds 25 rows."),
    ("It takes 5-10 ms.", "It takes 5 ms to 10 ms."),
    ("The pin gives 5 V, so the relay closes.", "The pin gives 5 V. Thus, the relay closes."),
    ("Stop the pump, then close the valve.", "1. Stop the pump.\n2. Close the valve."),
    ("Stop the pump, then close the valve.", "Do these two steps:\n\n1. Stop the pump.\n2. Close the valve."),
    ("Here is the text that is sent by the form.", "Here is the text that the form sends."),
]


@pytest.mark.parametrize(("source", "rewrite", "kind", "message"), BROKEN)
def test_a_breach_names_what_changed(source, rewrite, kind, message):
    assert (kind, message) in [(breach.kind, breach.message) for breach in plainly.guard(source, rewrite)]


@pytest.mark.parametrize(("source", "rewrite"), FAITHFUL)
def test_another_form_of_the_same_thing_passes(source, rewrite):
    assert plainly.guard(source, rewrite) == []


def test_one_change_has_one_breach():
    breaches = plainly.guard("Greet {{ name }} here.", "Greet {{ name }} here with {{ title }}.")
    assert [breach.kind for breach in breaches] == ["markup"]


def test_a_phrase_of_the_author_is_no_remark_when_it_gets_a_comma():
    assert not plainly.guard("It runs. Of course you can stop it.", "It runs. Of course, you can stop it.")
    assert plainly.guard("It runs. You can stop it.", "Of course, it runs. You can stop it.")
