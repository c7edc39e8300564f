import re
import subprocess
import sys

import msgspec
import pytest

import plainly
from plainly.oracle.wordlists import bundled_entries
from plainly.oracle.wordlists.forms import phrases_of
from tests.support.command import bare_environment
from tests.support.words import RULES, fixed, flagged, settings_of

LIST_RULES = [rule.id for rule in RULES.values() if rule.phrases]
CONTEXTS = ("after", "before", "not_after", "not_before", "not_near", "fix_after", "fix_before")


@pytest.mark.parametrize("rule", LIST_RULES)
def test_a_bundled_list_is_sound(rule):
    assert RULES[rule].word_list
    for pattern, entry in bundled_entries(rule).items():
        assert not any(set(phrase) & set("()|") for phrase in phrases_of(pattern)), pattern
        assert entry.pos or not entry.parse, pattern
        for name in CONTEXTS:
            re.compile(msgspec.structs.asdict(entry)[name] or "")


def test_no_replacement_is_on_a_list():
    uses = {entry.use for rule in LIST_RULES for entry in bundled_entries(rule).values() if entry.use}
    text = "\n\n".join(f"They {use} it." for use in sorted(uses))
    assert [finding.words for finding in plainly.lint(text, select=LIST_RULES)] == []


@pytest.mark.parametrize("rule", LIST_RULES)
def test_each_list_takes_additions(rule):
    text = "Ahoy there, it runs."
    assert flagged(rule, text) == []
    assert flagged(rule, text, words={"lists": {rule: {"add": {"ahoy there": ""}}}}) == ["Ahoy there"]


def test_an_addition_is_inflected():
    words = {"lists": {"slop-word": {"add": {"ideate": "plan", "artifact": "file", "c++ish": ""}}}}
    text = "She ideated all day. The artifacts are c++ish."
    assert fixed("slop-word", text, unsafe=True, words=words) == "She planned all day. The files are c++ish."


def test_a_removal_drops_each_form():
    words = {"lists": {"slop-word": {"remove": ["Utilize", "no such phrase"]}}}
    assert flagged("slop-word", "It utilises and leverages it.", words=words) == ["leverages"]


@pytest.mark.parametrize(
    ("rule", "text", "term"),
    [
        ("slop-word", "It leverages a cache.", "leverage"),
        ("marketing", "Turn on seamless sync.", "Seamless Sync"),
        ("latin-abbrev", "It is size vs. speed.", "vs."),
        ("phrasal-verb", "Spin up a pod.", "spin up"),
        ("unapproved-word", "Send it via mail.", "via"),
        ("synonym-rotation", "Check the name. Verify the port.", "verify"),
        ("synonym-rotation", "Verify the name. Check the port.", "verify"),
    ],
)
def test_the_glossary_is_exempt(rule, text, term):
    assert len(flagged(rule, text)) == 1
    assert flagged(rule, text, words={"glossary": [term]}) == []


@pytest.mark.parametrize(
    ("change", "text", "words"),
    [
        ({"add": [["host", "machine"]]}, "The host is up. Both machines are new.", ["machines"]),
        ({"add": [["check", "validate"]]}, "Verify the name. Then validate the port.", ["validate"]),
        ({"remove": ["confirm"]}, "Check the name. Confirm the port. Verify the route.", ["Verify"]),
    ],
)
def test_synonym_sets_take_changes(change, text, words):
    assert flagged("synonym-rotation", text, words={"synonyms": change}) == words


def test_an_approved_list_holds_exact_forms_in_any_case():
    words = {"approved": ["THE", "pump", "start", "obtain", "make sure", "fuel"], "glossary": ["Zorg"]}
    text = "Obtain the 2 Zorg pumps. Make sure the fuel-pump's `x` starts. Make the pump."
    assert flagged("unapproved-word", text, words=words) == ["pumps", "starts", "Make"]


def test_an_unapproved_list_replaces_the_bundled_one():
    settings = settings_of(words={"unapproved": {"wrench": "spanner"}})
    findings = plainly.lint("Obtain a wrench.", select=["unapproved-word"], settings=settings)
    assert [finding.message for finding in findings] == ['Replace "wrench" with "spanner".']


def test_one_stretch_gets_one_finding():
    findings = plainly.lint("It is crucial to note that it runs.", settings=settings_of(profile="ste"))
    assert [finding.rule for finding in findings] == ["hedging"]


def test_a_match_needs_no_language_library():
    script = (
        "import sys, plainly\n"
        "found = plainly.lint('We leveraged it and spun it up.', select=['slop-word', 'phrasal-verb'])\n"
        "print(len(found), {'spacy', 'lemminflect'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=bare_environment())
    assert done.stdout == "2 set()\n"
