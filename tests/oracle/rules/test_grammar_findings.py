import pytest

import plainly
from tests.support.words import flagged

# For each rule, a text and the words of its findings. A text with none is a near miss.
CASES = {
    "contraction": {
        "It doesn't run and we’re late.": ["doesn't", "we're"],
        "I'm sure that they've left, and you'll see why.": ["I'm", "they've", "you'll"],
        "It's here, so let's go.": ["It's", "let's"],
        "You shouldn't've done that.": ["shouldn't've"],
        "The disk's full.": ["disk's"],
        "##Don't skip this, or #can't.": [],
        "The job's been stuck for hours.": ["job's"],
        "Nobody's using the old port.": ["Nobody's"],
        "The flag's not set.": ["flag's"],
        "`make`'ll rebuild it.": ["`make`'ll"],
        "The node's disk and the users' files are safe.": [],
        "One's key expires at six o'clock, says O'Brien.": [],
        "The job's remaining steps run later.": [],
        "The tool's built-in help lists the do's and don'ts.": [],
        "The key is Anna's.": [],
        "The two masks are OR'd together.": [],
        "The WHO's advice is short.": [],
        "The service's on-call engineer answers first.": [],
        "The user's not-null fields stay.": [],
        "Keep the 'safe' mode and the \"don't ask\" option.": [],
    },
    "banned-modal": {
        "You should wait, as it could fail or would hang.": ["should", "could", "would"],
        "It shouldn't fail, but it might've.": ["shouldn't", "might've"],
        "May I retry?": ["May"],
        "May contain stale rows.": ["May"],
        "May fail on Windows.": ["May"],
        "The value you pass in may be empty.": ["may"],
        "This WOULD break.": ["WOULD"],
        "It ships in May, or on May 3.": [],
        "May 2031 is the deadline.": [],
        "May Okoro leads the team.": [],
        "May is the busiest month.": [],
        "It shipped in may 2019.": [],
        "They pushed with all their might.": [],
        "Clients SHOULD retry and MAY wait.": [],
        "A would-be user met the mayor.": [],
    },
    "semicolon": {
        "It reads; it writes; it stops.": [";", ";"],
        'End it with `;` or ";" here.': [],
        "TL;DR: it works ;)": [],
    },
    "perfect-tense": {
        "Make sure that you have read access to the repo.": [],
        "The role has read and write permissions.": [],
        "The job has read only the first file.": ["has read"],
        "You have read the guide.": ["have read"],
        "The job has\nfinished.": ["has finished"],
        "We've not yet seen it.": ["We've not yet seen"],
        "It's been moved.": ["It's been moved"],
        "Have you tried the new build?": ["Have you tried"],
        "It must have failed.": ["have failed"],
        "The tool has had no release.": ["has had"],
        "They have since tightened the limits.": ["have since tightened"],
        "ive sent the logs": ["ive sent"],
        "You have to wait.": [],
        "The plan has limited space.": [],
        "It has built-in retries.": [],
        "The fund has unrealized gains.": [],
        "Have the owner check it.": [],
        "It's called twice.": [],
        "The node's failed disk is gone.": [],
        "I'd put it last.": [],
    },
    "progressive-tense": {
        "The node is\nstill booting.": ["is still booting"],
        "They're not using it.": ["They're not using"],
        "Is the daemon running?": ["Is the daemon running"],
        "The row is being updated.": ["is being updated"],
        "We are going to the office.": ["are going"],
        "Users are demanding that it stays.": ["are demanding"],
        "im waiting for the build": ["im waiting"],
        "The header is missing.": [],
        "The name is confusing.": [],
        "We are going to remove it.": [],
        "The goal is reducing cost.": [],
        "There are existing users.": [],
        "These are breaking changes.": [],
        "It is nothing, or it is a string.": [],
        "The work is time-consuming.": [],
    },
    "passive-voice": {
        "The key is checked by the gateway.": ["is checked"],
        "It can't be overridden.": ["be overridden"],
        "It has been\nrebuilt.": ["been rebuilt"],
        "How is the token stored?": ["is the token stored"],
        "The job was re-queued.": ["was re-queued"],
        "The field is required by the schema.": ["is required"],
        "The archive is unpacked first.": ["is unpacked"],
        "A key is required.": [],
        "It is based on TOML.": [],
        "The option is unused.": [],
        "There are signed builds.": [],
        "The port is open.": [],
        "She's written the guide.": [],
        "The tool is well-tested.": [],
    },
    "ing-clause": {
        "It skips the file, leaving a gap.": ["leaving"],
        "It keeps a copy, thus avoiding a call.": ["avoiding"],
        "Run it again, using the new key.": ["using"],
        "It reads JSON, YAML, and TOML, treating them alike.": ["treating"],
        "It returns the instance, allowing you to chain calls.": ["allowing"],
        "It fails closed, meaning no traffic passes.": ["meaning"],
        "It reads all files, including hidden ones.": [],
        "It covers caching, logging, and tracing.": [],
        "It helps with reading files, writing logs, and sending mail.": [],
        "Use it for code, short notes, writing projects, or data.": [],
        "It needs a manual test (that is, adding some logs).": [],
        "On Linux, running the script needs root.": [],
        "After the restart, logging works again.": [],
        "While it can work, doing so is slow.": [],
        "If it fails, existing files stay.": [],
        "It takes a number, string or list.": [],
    },
    "ing-opener": {
        "Removing the label stops the job.": ["Removing"],
        "Running tests takes an hour.": ["Running"],
        "Using `sudo`, copy the file.": ["Using"],
        "Building images can fail.": ["Building"],
        "Following these steps gives a clean install.": ["Following"],
        "Re-running it is safe.": ["Re-running"],
        "Running jobs keep their slots.": [],
        "Existing files stay.": [],
        "Testing is cheap.": [],
        "Logging output goes to a file.": [],
        "Breaking changes can occur.": [],
        "During the run, wait.": [],
        "Depending on the plan, it costs more.": [],
        "Following the upgrade, restart the node.": [],
        "Nothing changes.": [],
        "- Getting started": [],
    },
    "trailing-condition": {
        "Replace the key each year, or sooner if it leaks.": [],
        "Add a test that fails if the key is absent.": [],
        "Set up an alert that fires when the disk is full.": [],
        "Configure the alert to fire when the disk is full.": [],
        "Configure the pod to restart if the probe fails.": [],
        "Delete the jobs that failed if the disk is full.": ["if"],
        "Set the mode to strict if the build is flaky.": ["if"],
        "Stop the job if it hangs.": ["if"],
        "Set `debug` to true when you need logs.": ["when"],
        "Install updates if needed.": ["if"],
        "To be safe, do not merge unless the tests pass.": ["unless"],
        "Note: contact @ops if the page fails.": ["if"],
        "It is slow, so use the cache when you can.": ["when"],
        "You must restart it if the port changes.": ["if"],
        "Re-run the job if it stalls.": ["if"],
        "Drain nodes one at a time unless there is room.": ["unless"],
        "Pass the flag to force a rebuild if the layer is stale.": ["if"],
        "Be sure to save the file if you edit it.": ["if"],
        "If it hangs, stop the job.": [],
        "Check if the port is open.": [],
        "Run it to see if it works.": [],
        "The job stops if the disk is full.": [],
        "Log files grow when tracing is on.": [],
        "Note that it fails if the path is long.": [],
        "Pull requests close automatically if they go stale.": [],
        "Keep in mind that the key changes when you rotate it.": [],
        "Keep the key even if it expires.": [],
        "Set a timer to delete entries when they expire.": [],
        "Fix the crash when the list is empty.": [],
        "Can you stop it if it hangs?": [],
    },
    "noun-cluster": {
        "Raise the message queue consumer group limit.": ["message queue consumer group limit"],
        "The request body size limit is low.": ["request body size limit"],
        "Raise the consumer group limit.": [],
        "The Acme Cloud Storage Gateway is slow.": [],
        "The build server stores log files.": [],
        "Read the command-line option list.": [],
    },
    "nominalization": {
        "We performed an analysis of the logs.": ["performed an analysis"],
        "Make a decision today.": ["Make a decision"],
        "Validation is carried out at startup.": ["Validation is carried"],
        "It gives an explanation of each error.": ["gives an explanation"],
        "Analyze the logs.": [],
        "Make a folder for the installation.": [],
        "Provide a description.": [],
        "The disk performs well after the upgrade.": [],
    },
    "one-instruction": {
        "Open the file and add the key.": ["add"],
        "Stop the job, clear the cache, then start it again.": ["clear"],
        "Save the file; close the editor.": ["close"],
        "Open the file and the folder.": [],
        "Press and hold the button.": [],
        "Hold the lever and turn the key at the same time.": [],
        "Restart the job or wait for the timeout.": [],
        "It opens the file and adds the key.": [],
        "Use it to read files and write logs.": [],
        "Check the basics: verify the port.": [],
    },
}


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule in CASES for text in CASES[rule]])
def test_findings(rule, text):
    assert flagged(rule, text) == CASES[rule][text]


def test_an_option_flags_the_key_words_of_rfc_2119():
    text = "Clients SHOULD retry and MAY wait until MAY 2031."
    assert flagged("banned-modal", text, check={"rfc-2119": True}) == ["SHOULD", "MAY"]


def test_the_subject_of_a_commit_is_no_instruction():
    text = "Raise an error if the file is empty\n"
    assert flagged("trailing-condition", text) == ["if"]
    assert flagged("trailing-condition", text, "COMMIT_EDITMSG") == []


@pytest.mark.parametrize(
    ("heading", "found"),
    {
        "Unreleased": [],
        "[1.2.0] - 2025-01-31": [],
        "v2.0": [],
        "Fixed": [],
        "2.1 Restart": ["when"],
        "Steps": ["when"],
    }.items(),
)
def test_entry_of_a_changelog_is_no_instruction(heading, found):
    assert flagged("trailing-condition", f"## {heading}\n\n- Restart the worker when the queue is full.\n") == found


@pytest.mark.parametrize(
    ("text", "advice", "repair"),
    [
        ("Should the copy fail, roll back.", '"If"', "If the copy fails, roll back."),
        ("Use `-f` only if the primary is down.", "Unless", "Unless the primary is down, do not use `-f`."),
        ("Run the job, then page us if it fails.", "own sentence", "Run the job. If it fails, page us."),
    ],
)
def test_the_advice_leads_to_a_repair_that_the_guard_accepts(text, advice, repair):
    (finding,) = plainly.lint(text)
    assert advice in finding.message
    assert plainly.lint(repair) == plainly.guard(text, repair) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A frequent pattern is opening the file late.", []),
        ("A common task is parsing a log.", []),
        ("The problem is finding the right key.", []),
        ("The task is parsing the log now.", ["is parsing"]),
        ("The problem is affecting each node.", ["is affecting"]),
    ],
)
def test_an_ing_word_that_names_the_subject_is_no_tense(text, words):
    assert flagged("progressive-tense", text) == words
