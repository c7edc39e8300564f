"""Terms and custom rules, through each part of the product."""

import pytest

import plainly as api
from plainly.gates.events import Start, Write
from tests.gates.conftest import Gates
from tests.support import reviews
from tests.support.command import plainly
from tests.support.model_writers import EditingWriter
from tests.support.repository import save
from tests.support.words import fixed, flagged

TERMS = {
    "words": {"terms": {"Github": "GitHub", "Node": "Node.js", "k8s": "Kubernetes", "Email": "email", "lib": "archive"}}
}
TICKET = {"id": "ticket-id", "pattern": r"JIRA-\d+", "message": "Describe the problem, not its ticket."}
SETTINGS = """\
words.terms.Github = "GitHub"

[[custom-rules]]
id = "ticket-id"
pattern = 'JIRA-\\d+'
message = "Describe the problem, not its ticket."
why = "Readers cannot open the tracker."
bad = "See JIRA-1."
good = "The lock can expire."
"""


def custom(**values):
    return {"custom-rules": [TICKET | values]}


def load(**values):
    return api.load_settings(".", custom(**values))


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("The runner of Github's team is Github-hosted.", "The runner of GitHub's team is GitHub-hosted."),
        ("# On Github\n\n[Top](#on-github)", "# On GitHub\n\n[Top](#on-github)"),
        ("| Github |\n|---|\n| k8s |", "| GitHub |\n|---|\n| Kubernetes |"),
        ("See [Github](https://github.com/Github).", "See [GitHub](https://github.com/Github)."),
        ("1. Install Github CLI on Linux.", "1. Install GitHub CLI on Linux."),
        ("Use Node, not Node.js 8.", "Use Node.js, not Node.js 8."),
        ("Email works. Send an Email with a lib.", "Email works. Send an email with an archive."),
    ],
)
def test_a_term_has_a_safe_fix(text, result):
    assert fixed("preferred-term", text, **TERMS) == result
    assert flagged("preferred-term", result, **TERMS) == []


def test_a_term_passes_in_another_case_and_in_text_that_is_not_the_authors():
    text = 'GitHub, github, `Github`, "Github", @Github, k8s-prod, Github.io and Githubber.\n\n> Github\n'
    assert flagged("preferred-term", text, **TERMS) == []


def test_a_term_in_a_label_is_only_reported():
    text = "Click the **Email** tab."
    assert (flagged("preferred-term", text, **TERMS), fixed("preferred-term", text, **TERMS)) == (["Email"], text)


def test_terms_that_contradict_each_other_get_a_note(project):
    save({"plainly.toml": "words.terms = { foo = 'bar', bar = 'foo' }"})
    assert '"bar" as a right and as a wrong spelling' in plainly("rules").err


def test_the_referee_takes_the_markup_that_a_rule_asks_for(project):
    settings = load(pattern="kubectl", replace="`kubectl`")
    assert api.rewrite("Run kubectl now.", writer="builtin", settings=settings).text == "Run `kubectl` now."
    settings, text = load(pattern="^The SLA|SLA covers"), "The SLA covers the servers."
    writer = EditingWriter(lambda _: "The service level agreement (SLA) covers the servers.")
    assert "parenthesis" in str(api.rewrite(text, writer=writer, settings=settings).refused)
    assert "parenthesis" not in str(api.rewrite(text, writer=writer, settings=load(pattern="SLA")).refused)


def test_a_term_opens_no_heading_to_the_other_rules(project):
    settings, text = api.load_settings(".", {"words.terms.k8s": "Kubernetes"}), "# Don't run k8s; wait\n"
    writer = EditingWriter(str.upper)
    result = api.rewrite(text, writer=writer, settings=settings)
    # Its fix would change the anchor, so it is only reported.
    assert (result.text, [one.words for one in result.findings], writer.requests) == (text, ["k8s"], [])


@pytest.mark.parametrize(
    ("scope", "words"),
    [({}, ["JIRA-2"]), ({"scope": "headings"}, ["JIRA-1"]), ({"scope": ["prose", "tables"]}, ["JIRA-2", "JIRA-3"])],
)
def test_the_scope(scope, words):
    text = "# JIRA-1\n\nSee JIRA-2 and `JIRA-4`.\n\n| a |\n|---|\n| JIRA-3 |\n"
    assert flagged("ticket-id", text, **custom(**scope)) == words


@pytest.mark.parametrize(
    ("pattern", "new", "text", "result"),
    [
        (r"(\d+)ms\b", r"\1 ms", "The café 😀 takes 30ms.", "The café 😀 takes 30 ms."),
        ("(?i)whitelist", "allowlist", "Whitelist it on a whitelist.", "Allowlist it on an allowlist."),
        (r" \(JIRA-\d+\)", "", "It fails (JIRA-1).", "It fails."),
        (r"(?i)\bplease\b", "", "Please run it, and please wait.", "Run it, and wait."),
        ("(?i)github", "GitHub", "Use github or GitHub.", "Use GitHub or GitHub."),
        ("Node", "Node.js", "Use Node.", "Use Node."),
        ("please", "", "Press the button, please.", "Press the button."),
        ("kubectl", "`kubectl`", "Run kubectl now.", "Run `kubectl` now."),
        ("run .", "start", "We run `a` now.", "We run `a` now."),
    ],
)
def test_a_replacement_is_unsafe_unless_the_rule_says_so(pattern, new, text, result):
    rule = {"pattern": pattern, "replace": new}
    assert fixed("ticket-id", text, **custom(**rule)) == text
    assert fixed("ticket-id", text, unsafe=True, **custom(**rule)) == result
    assert fixed("ticket-id", text, **custom(**rule, safe=True)) == result


def test_a_hostile_pattern_and_replacements_that_feed_each_other_end(project):
    assert flagged("ticket-id", f"It is {'a' * 5000}!", **custom(pattern="(a+)+b")) == []
    rules = [
        TICKET
        | {"id": old, "pattern": rf"\b{old}\b", "replace": f"{new}, and {new}. It is {new}, or {new}", "safe": True}
        for old, new in (("cat", "dog"), ("dog", "cat"))
    ]
    assert len(api.fix("It is cat.", settings=api.load_settings(".", {"custom-rules": rules})).text) < 20_000


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"pattern": "JIRA-("}, r"the pattern 'JIRA-\(' is not valid: missing \)"),
        ({"pattern": "a(?!b)"}, "no lookaround"),
        ({"pattern": "a*"}, "matches an empty text"),
        ({"pattern": "\bJIRA"}, "single quotes"),
        ({"pattern": r"\pL{300}"}, "too large"),
        ({"replace": r"\1"}, "names a group"),
        ({"pattern": "(a)", "replace": "$1"}, r"as \\1"),
        ({"replace": "a\nb"}, "one line"),
        ({"level": "fatal"}, '"level" takes "error"'),
        ({"scope": ["heading"]}, '"scope" takes "prose"'),
        ({"mesage": "a"}, 'The nearest valid name is "message"'),
        ({"message": 3}, "Expected `str`"),
    ],
)
def test_a_bad_rule_is_an_error_that_names_it(project, values, cause):
    with pytest.raises(api.PlainlyError, match=f'the custom rule "ticket-id": .*{cause}'):
        load(**values)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SETTINGS.replace("ticket-id", "passive"), "a bundled rule has this name"),
        (SETTINGS.replace("ticket-id", "My.Rule"), '"id" takes'),
        (SETTINGS + SETTINGS.partition("\n")[2], "an earlier rule has the same id"),
        (SETTINGS.replace("[[custom-rules]]", "[custom-rules]"), "Start each one with [[custom-rules]]"),
        (SETTINGS.replace("pattern =", "replace ="), 'it needs "pattern"'),
        ('words.terms.Github = ""', "the right one as its value"),
        ('[words.terms]\nextends = "a.toml"', "belongs at the top"),
        ('words.terms.Node.JS = "Node.js"', "Put a name with a dot in quotes."),
        ('select = ["Google.Latin"]', "only rules of plainly"),
        ("[[overrides]]\npaths = ['a']\ncustom-rules = []", "belongs at the top"),
    ],
)
def test_bad_settings_stop_the_run(project, text, cause):
    save({"plainly.toml": text})
    outcome = plainly("lint")
    assert outcome.code == 2 and cause in outcome.err


def test_a_custom_rule_is_like_any_other(project):
    save(
        {"plainly.toml": SETTINGS, "a.md": "See JIRA-1.\n\n<!-- plainly-disable-next-line ticket-id -->\nSee JIRA-2.\n"}
    )
    (finding,) = plainly("lint", "--json").json["findings"]
    assert (finding["rule"], finding["severity"], finding["message"]) == ("ticket-id", "error", TICKET["message"])
    assert (
        plainly("lint", "--set", "rules.ticket-id=warning").code == plainly("lint", "--ignore", "ticket-id").code == 0
    )
    assert plainly("lint", "--select", "ticket-id").code == 1
    explained = plainly("explain", "ticket-id").out
    assert all(part in explained for part in ("Readers cannot open", "See JIRA-1.", r"JIRA-\d+"))
    assert "ticket-id" in plainly("rules").out
    assert "Readers cannot open" in plainly("lint", "--format", "sarif").out
    assert "Good: The lock can expire." in plainly("rewrite", "--dry-run").out
    plainly("baseline")
    assert plainly("lint").code == 0


def test_the_gates_know_the_rules(project):
    gates = Gates(project)
    gates.configure(SETTINGS)
    card = gates(Start()).context
    assert TICKET["message"] in card and 'Write "GitHub" for "Github".' in card
    assert "(ticket-id)" in gates(Write(project / "a.md", "See JIRA-1.\n")).denial
    assert gates(Write(project / "b.md", "# On Github\n")).repaired.text == "# On GitHub\n"


@pytest.mark.parametrize(
    ("rule", "old", "new", "passes"),
    [
        ({}, "The lock expires early (JIRA-123).", "The lock expires early.", True),
        ({}, "The lock expires after 5 s (JIRA-123).", "The lock expires.", False),
        ({"pattern": r"ticket \d+"}, "The lock expires (ticket 123).", "The lock expires.", True),
        ({"pattern": r"\d+ms"}, "It waits 30ms.", "It waits 30 ms.", True),
        ({"pattern": r"\d+ms"}, "It waits 30ms.", "It waits 40 ms.", False),
        ({"pattern": r"(\d+)ms", "replace": r"\1 ms"}, "It waits 30ms.", "It waits.", False),
        ({"pattern": "k8s", "replace": "Kubernetes"}, "It runs on k8s.", "It runs on Kubernetes.", True),
        ({"pattern": "do not", "replace": "never"}, "We do not stop it.", "We never stop it.", True),
        ({"pattern": "do not", "replace": "never"}, "We do not stop it.", "We stop it.", False),
        ({"pattern": "is not"}, "The job is not done.", "The job is done.", False),
        (
            {"pattern": "(?i)disable", "replace": "turn off"},
            "It disables the firewall.",
            "It turns off the firewall.",
            True,
        ),
        ({"pattern": "(?i)disable", "replace": "turn off"}, "Disable the firewall.", "Turn on the firewall.", False),
        ({"pattern": "(?i)disable"}, "Disable the firewall.", "Enable the firewall.", False),
        ({"pattern": r".*, \w+ and"}, "If it fails, stop and call support.", "Call support.", False),
        ({"pattern": r"\w+!"}, "The job failed!", "The job passed.", False),
        ({"pattern": "nightly backup job"}, "The nightly backup job copies the files.", "It copies the files.", False),
        ({"pattern": "as of today ", "replace": ""}, "It holds as of today two locks.", "It holds two locks.", True),
        ({"pattern": "run . now"}, "We run `a` now.", "We run it.", False),
    ],
)
def test_a_finding_licenses_its_own_change_and_no_other(project, rule, old, new, passes):
    assert (api.guard(old, new, settings=load(**rule)) == []) == passes


def test_the_guard_alone_refuses_the_loss_of_a_ticket():
    assert api.guard("The lock expires early (JIRA-123).", "The lock expires early.")


def test_the_reviewer_learns_what_the_rule_demands(project):
    class Both(EditingWriter):
        def write(self, request):
            if not reviews.is_review(request.prompt):
                return super().write(request)
            self.review = request.prompt
            return api.Answer(reviews.review(request.prompt))

    writer = Both(lambda text: text.replace(" (JIRA-1)", ""))
    assert api.rewrite("It fails (JIRA-1).", writer=writer, review=True, settings=load()).text == "It fails."
    assert f'At "JIRA-1": {TICKET["message"]}' in writer.review


def test_a_list_reports_only_the_wrong_case():
    for rule, words in (
        ("slop-word", {"lists": {"slop-word": {"add": {"Github": "GitHub", "NPM": "npm"}}}}),
        ("unapproved-word", {"unapproved": {"Github": "GitHub", "NPM": "npm"}}),
    ):
        text = "Github and GitHub run NPM and npm."
        assert flagged(rule, text, words=words) == ["Github", "NPM"]
        assert fixed(rule, text, unsafe=True, words=words) == "GitHub and GitHub run npm and npm."


def test_an_unapproved_word_has_a_fix_if_it_has_one_alternative():
    words = {"unapproved": {"obtain": "get", "execute": "run or do"}}
    assert (
        fixed("unapproved-word", "It obtains and executes it.", unsafe=True, words=words) == "It gets and executes it."
    )


@pytest.mark.parametrize(
    ("setting", "has_note"),
    [
        (r"lists.slop-word.add = ['JIRA-\d+']", True),
        ("unapproved = { 'colou?r' = 'hue' }", True),
        ("glossary = ['foo.*']", True),
        ("terms = { 'a|b' = 'c' }", True),
        ("glossary = ['C++', 'Node.js', 'file(s)', 'why?', '$HOME']", False),
    ],
)
def test_a_pattern_in_a_list_gets_a_note(project, setting, has_note):
    save({"plainly.toml": f"[words]\n{setting}\n", "a.md": "It runs.\n"})
    outcome = plainly("lint")
    assert (outcome.code, "[[custom-rules]]" in outcome.err) == (0, has_note)
