"""The checks on the parse. Each case has a source, a broken rewrite with its breach, and a near miss that passes."""

import pytest

import plainly
from plainly.meaning import compare_texts

CASES = {
    "name": [
        (
            "The report is sent to Priya by the job.",
            "The job sends the report to Marta.",
            'The rewrite lost the name "Priya".',
            "The job sends the report to Priya.",
        ),
        (
            "The rows are kept in the database.",
            "The Postgres database keeps the rows.",
            'The rewrite added the name "Postgres".',
            "The database keeps the rows.",
        ),
    ],
    "negation": [
        (
            "The pump is not on; the valve is open.",
            "The pump is on. The valve is not open.",
            'The rewrite lost the negation in "The pump is not on".',
            "The pump is off. The valve is open.",
        ),
        (
            "The cache is not enabled; the queue is empty.",
            "The cache is enabled. The queue is empty.",
            'The rewrite lost the negation in "The cache is not enabled".',
            "The cache is not enabled. The queue is empty.",
        ),
        (
            "If the job is done, stop; if the job is not done, wait.",
            "If the job is done, stop. If the job is done, wait.",
            'The rewrite lost the negation in "if the job is not done".',
            "If the job is done, stop. If the job is not done, wait.",
        ),
        (
            "Users who have not paid cannot post.",
            "Users who have paid cannot post.",
            'The rewrite lost the negation in "Users who have not paid cannot post".',
            "If users have not paid, they cannot post.",
        ),
        (
            "The cache isn't cleared by a restart.",
            "A restart clears the cache.",
            'The rewrite lost the negation in "The cache isn\'t cleared by a restart".',
            "A restart does not clear the cache.",
        ),
        (
            "The proxy logs the header, but it does not log the body.",
            "The proxy does not log the header. It logs the body.",
            'The rewrite added a negation in "The proxy does not log the header".',
            "The proxy logs the header. It does not log the body.",
        ),
        (
            "Do not open the lid unless the tank is cold.",
            "Open the lid unless the tank is cold.",
            'The rewrite lost the negation in "Do not open the lid".',
            "Open the lid only if the tank is cold.",
        ),
        (
            "The job runs unless the queue is empty.",
            "If the queue is empty, the job runs.",
            'The rewrite lost the negation in "unless the queue is empty".',
            "If the queue is not empty, the job runs.",
        ),
    ],
    "obligation": [
        (
            "The outage was probably caused by the resolver.",
            "The resolver caused the outage.",
            'The rewrite lost the doubt "probably" in "The outage was probably caused by the resolver".',
            "The resolver probably caused the outage.",
        ),
        (
            "You should pin the version.",
            "You must pin the version.",
            'The source has advice in "You should pin the version", but the rewrite makes it a requirement.',
            "We recommend that you pin the version.",
        ),
        (
            "It's fine to close the file twice.",
            "You must close the file twice.",
            'The source has an option in "It\'s fine to close the file twice", but the rewrite makes it a requirement.',
            "You can close the file twice.",
        ),
        (
            "The key must be rotated.",
            "You can rotate the key.",
            'The source has a requirement in "The key must be rotated", but the rewrite makes it an option.',
            "Rotate the key.",
        ),
        (
            "The upgrade might break the plugins.",
            "The upgrade breaks the plugins.",
            'The source has a doubt in "The upgrade might break the plugins", but the rewrite makes it a fact.',
            "The upgrade can break the plugins.",
        ),
        (
            "You don't have to restart the worker.",
            "You must not restart the worker.",
            'The source has an option in "You don\'t have to restart the worker", '
            "but the rewrite makes it a requirement.",
            "You do not need to restart the worker.",
        ),
    ],
    "condition": [
        (
            "On Windows, the installer adds a service, and the agent writes to the event log.",
            "The installer adds a service. On Windows, the agent writes to the event log.",
            'In the source, "On Windows" also governs "the installer adds a service".',
            "On Windows, the installer adds a service and the agent writes to the event log.",
        ),
        (
            "You should keep the lock until the job ends.",
            "Keep the lock.",
            'The rewrite lost the condition "until the job ends".',
            "Keep the lock until the job ends.",
        ),
        (
            "If the disk is full, the job deletes the cache and restarts the worker.",
            "The job deletes the cache. If the disk is full, it restarts the worker.",
            'In the source, "If the disk is full" also governs "the job deletes the cache".',
            "If the disk is full, the job deletes the cache. Then it restarts the worker.",
        ),
        (
            "The job scans each file, and it makes a preview if the file is an image.",
            "If the file is an image, the job scans it and makes a preview.",
            'In the source, "if the file is an image" does not govern "The job scans each file".',
            "The job scans each file. If the file is an image, it makes a preview.",
        ),
        (
            "While some commands make a copy (e.g., `sync`), the tool also keeps the original.",
            "While some commands make a copy, for example, `sync`. The tool also keeps the original.",
            'The rewrite cuts "While some commands make a copy" off from its main clause.',
            "Some commands make a copy (for example, `sync`). But the tool also keeps the original.",
        ),
        (
            "It must be discarded even if it looks fine.",
            "Discard it unless it looks fine.",
            'The rewrite lost "even" in "even if it looks fine".',
            "Discard it, even if it looks fine.",
        ),
        (
            "Events are merged unless the partition is sealed, in which case they are diverted.",
            "If the partition is sealed, events are merged. Otherwise, they are diverted.",
            'The rewrite changed "unless" to "if" at "the partition is sealed".',
            "If the partition is sealed, events are diverted. Otherwise, they are merged.",
        ),
        (
            "A change cannot be merged until it is approved by an owner and the checks pass.",
            "You can merge a change only after an owner approves it or the checks pass.",
            'The rewrite changed "and" to "or" in "owner and the checks".',
            "You can merge a change only after an owner approves it and the checks pass.",
        ),
        (
            "Restart the worker if the queue grows.",
            "The queue grows. Restart the worker.",
            'The rewrite lost the condition "if the queue grows".',
            "If the queue grows, restart the worker.",
        ),
        (
            "The alarm sounds if the pump stops.",
            "If the alarm sounds, the pump stops.",
            'The rewrite makes "if the pump stops" the result, but it is the condition.',
            "If the pump stops, the alarm sounds.",
        ),
        (
            "Access is given with a badge and a password.",
            "You get access with a badge or a password.",
            'The rewrite changed "and" to "or" in "badge and a password".',
            "You get access with a badge and a password.",
        ),
    ],
    "limit": [
        (
            "It needs Python >= 3.9.",
            "It needs Python <= 3.9.",
            'The rewrite changed the limit in "It needs Python >= 3.9" to "It needs Python <= 3.9".',
            "It needs Python 3.9 or later.",
        ),
        (
            "It alerts at > 200 ms.",
            "It alerts at < 200 ms.",
            'The rewrite changed the limit in "It alerts at > 200 ms" to "It alerts at < 200 ms".',
            "It alerts at more than 200 ms.",
        ),
        (
            "Use Node 18+.",
            "Use Node 18.",
            'The rewrite changed the limit in "Use Node 18+" to "Use Node 18".',
            "Use Node 18 or later.",
        ),
        (
            "Use release 1.2.3 or later.",
            "Use release 1.2.3.",
            'The rewrite changed the limit in "Use release 1.2.3 or later" to "Use release 1.2.3".',
            "Use release 1.2.3 or newer.",
        ),
        (
            "The job is retried up to 5 times.",
            "The job runs again exactly 5 times.",
            'The rewrite changed the limit in "The job is retried up to 5 times" '
            'to "The job runs again exactly 5 times".',
            "The job runs again at most 5 times.",
        ),
        (
            "The import usually finishes within the hour.",
            "The import finishes within the hour.",
            'The rewrite lost "usually" in "The import usually finishes within the hour".',
            "As a rule, the import finishes within the hour.",
        ),
        (
            "We've rotated all of the keys.",
            "We rotated some of the keys.",
            'The rewrite changed "all" to "some" in "We\'ve rotated all of the keys".',
            "We rotated all the keys.",
        ),
        (
            "A body contains at most 40 lines.",
            "A body has fewer than 40 lines.",
            'The rewrite changed the limit in "A body contains at most 40 lines" to "A body has fewer than 40 lines".',
            "A body has no more than 40 lines.",
        ),
        (
            "Keep at least 3 replicas.",
            "Keep at most 3 replicas.",
            'The rewrite changed the limit in "Keep at least 3 replicas" to "Keep at most 3 replicas".',
            "Keep 3 or more replicas.",
        ),
        (
            "Only owners can delete a project.",
            "Owners can delete a project.",
            'The rewrite lost "only" in "Only owners can delete a project".',
            "A project can be deleted only by owners.",
        ),
        (
            "Some requests are logged by the proxy.",
            "The proxy logs all requests.",
            'The rewrite lost "some" in "Some requests are logged by the proxy".',
            "The proxy logs some requests.",
        ),
    ],
    "opposite": [
        (
            "The names are hashed by the importer.",
            "The importer encrypts the names.",
            'The rewrite changed "hashed" to "encrypts".',
            "The importer hashes the names.",
        ),
        (
            "The cache is enabled by default.",
            "The cache is off by default.",
            'The rewrite changed "enabled" to "off".',
            "The cache is on by default.",
        ),
        (
            "Tyres are checked when cold.",
            "Check the tyres when they are warm.",
            'The rewrite changed "cold" to "warm".',
            "Check the tyres when they are cold.",
        ),
        (
            "The timeout is increased by the patch.",
            "The patch decreases the timeout.",
            'The rewrite changed "increased" to "decreases".',
            "The patch raises the timeout.",
        ),
    ],
    "role": [
        (
            "The settings are copied to the server at night.",
            "At night, the job copies the settings from the server.",
            'The rewrite changed "to" to "from" before "server".',
            "At night, the job copies the settings to the server.",
        ),
        (
            "We are now converting both names to NFC.",
            "Now convert both names to NFC.",
            'In the source, "We" is the one who acts in "We are now converting both names to NFC".',
            "We now convert both names to NFC.",
        ),
        (
            "The primary streams changes to the replica, and the replica reports its position to the monitor.",
            "The primary streams changes to the replica. The monitor reports its position to the replica.",
            'In the rewrite, "replica" and "monitor" trade places.',
            "The primary streams changes to the replica. The replica reports its position to the monitor.",
        ),
        (
            "The client pays the store, and after a refund, the store notifies the client.",
            "The client pays the store. After a refund, the client notifies the store.",
            'In the rewrite, "store" and "client" trade places.',
            "The client pays the store. After a refund, the store notifies the client.",
        ),
        (
            "The scheduler is called by the worker.",
            "The scheduler calls the worker.",
            'In the rewrite, "scheduler" and "worker" trade places.',
            "The worker calls the scheduler.",
        ),
        (
            "Rows are copied from `a` to `b`.",
            "It copies rows from `b` to `a`.",
            "In the rewrite, `a` and `b` trade places.",
            "It copies rows to `b` from `a`.",
        ),
    ],
    "order": [
        (
            "Since the atlas is large, the game stutters.",
            "The game stutters, so the atlas is large.",
            'In the source, "atlas is large" is the cause of "game stutters". The rewrite turns that round.',
            "The atlas is large, so the game stutters.",
        ),
        (
            "Once the build is signed, it is uploaded, after which the notice is sent.",
            "First, the build is uploaded. Then it is signed. After that, the notice is sent.",
            'In the source, "build is signed" comes before "uploaded". The rewrite turns that round.',
            "First, the build is signed. Then it is uploaded. After that, the notice is sent.",
        ),
        (
            "Drain the tank before you remove the filter.",
            "Remove the filter. Then drain the tank.",
            'In the source, "Drain the tank" comes before "remove the filter". The rewrite turns that round.',
            "Before you remove the filter, drain the tank.",
        ),
        (
            "The disk filled because the backup failed.",
            "The disk filled. Thus, the backup failed.",
            'In the source, "backup failed" is the cause of "disk filled". The rewrite turns that round.',
            "The backup failed. Thus, the disk filled.",
        ),
    ],
    "lost": [
        (
            "Idle connections are closed by the pool.",
            "The pool closes connections.",
            'The rewrite lost "Idle".',
            "The pool closes connections that are idle.",
        ),
        (
            "Poll the export, repeating until the status is final.",
            "Poll the export. Repeat.",
            'The rewrite lost "status is final".',
            "Poll the export. Repeat until the status is final.",
        ),
        (
            "Start the copy, watching the row count as it goes.",
            "Start the copy. Watch.",
            'The rewrite lost "row count".',
            "Start the copy. Watch the row count as it goes.",
        ),
        (
            "Backups are encrypted and are replicated to a second region.",
            "Backups are replicated to a second region.",
            'The rewrite lost "encrypted".',
            "The job encrypts backups and replicates them to a second region.",
        ),
        (
            "The job compresses the logs, uploads the archive, and emails the owner.",
            "The job compresses the logs and uploads the archive.",
            'The rewrite lost "emails the owner".',
            "The job compresses the logs. It uploads the archive and emails the owner.",
        ),
    ],
    "tense": [
        (
            "The proxy strips the header, which confuses the client.",
            "The proxy stripped the header. This confuses the client.",
            'In the source, "The proxy strips the header" is true now. In the rewrite, it is in the past.',
            "The proxy strips the header. This confuses the client.",
        ),
        (
            "The tables are being copied to the new cluster.",
            "We copied the tables to the new cluster.",
            'In the source, "The tables are being copied to the new cluster" is under way. '
            "In the rewrite, it is in the past.",
            "We are copying the tables to the new cluster.",
        ),
        (
            "The feed will be removed by the team.",
            "The team removed the feed.",
            'In the source, "The feed will be removed by the team" is in the future. '
            "In the rewrite, it is in the past.",
            "The team will remove the feed.",
        ),
        (
            "Tokens were previously written to the log.",
            "The app writes tokens to the log.",
            'In the source, "Tokens were previously written to the log" is in the past. '
            "In the rewrite, it is true now.",
            "The app used to write tokens to the log.",
        ),
    ],
    "pronoun": [
        (
            "The agent starts a helper, which holds the password in memory.",
            "The agent starts a helper. It holds the password in memory.",
            'In "It holds the password in memory", "It" now points to "agent", but the source means "helper". '
            "Repeat the noun.",
            "The agent starts a helper. The helper holds the password in memory.",
        ),
    ],
    "added": [
        (
            "The centrifuge has to be balanced before each run.",
            "Balance and clean the centrifuge before each run.",
            'The rewrite added "clean", which is not in the source.',
            "Balance the centrifuge before each run.",
        ),
        (
            "The logs are compressed by the job.",
            "The job compresses the logs. This saves disk space.",
            'The rewrite added "saves disk space", which is not in the source.',
            "The job compresses the logs.",
        ),
    ],
}
ROWS = [(kind, *case) for kind, cases in CASES.items() for case in cases]


@pytest.mark.parametrize(("kind", "source", "broken", "message"), [row[:4] for row in ROWS])
def test_a_breach_names_what_changed(kind, source, broken, message):
    assert (kind, message) in [(breach.kind, breach.message) for breach in plainly.guard(source, broken)]


@pytest.mark.parametrize(("source", "faithful"), [(row[1], row[4]) for row in ROWS])
def test_a_near_miss_passes(source, faithful):
    assert plainly.guard(source, faithful) == []


@pytest.mark.parametrize(
    ("source", "faithful"),
    [
        ("The other route is kept purely as a fallback.", "The router keeps the other route only as a fallback."),
        (
            "Changes are only promoted once the error rate is stable.",
            "When the error rate is stable, promote the changes.",
        ),
        ("Drain the card. The card can then be pulled.", "1. Drain the card.\n2. Pull the card."),
        ("It isn't currently possible to use both cameras.", "At present, you cannot use both cameras."),
        ("You shouldn't need to change the port.", "You do not need to change the port."),
        ("The fault is confined to large accounts.", "The fault affects only large accounts."),
        ("The leader only answers after a majority confirms.", "A majority confirms. Then the leader answers."),
        ("The benefit is negligible for images.", "It gives almost no benefit for images."),
        ("There is nothing that support can do to restore the account.", "Support cannot restore the account."),
        ("Guests won't be able to post.", "Guests cannot post."),
        ("Keep a snapshot in case you need to roll back.", "Keep a snapshot. With it, you can roll back."),
        ("Claims of up to and including €250 are approved.", "We approve claims of €250 or less."),
        ("Jobs with the same priority are sorted by age.", "If two jobs have the same priority, age sorts them."),
        ("Support for the old format has been dropped.", "The old format is not supported."),
        ("Late orders won't be dispatched until Monday.", "We dispatch late orders on Monday."),
        (
            "Accounts are locked unless the network is trusted.",
            "Accounts are locked. This does not apply if the network is trusted.",
        ),
        ("A passport is accepted, provided that it is valid.", "We accept a passport. It must be valid."),
        ("The keys stay valid for a further week.", "The keys stay valid for one more week."),
        ("Admins can view, but not edit, the drafts.", "Admins can view the drafts, but they cannot edit them."),
        ("We need sessions to be able to survive a restart.", "Sessions must survive a restart."),
        ("The flag can be used to preview the changes.", "Use the flag to preview the changes."),
        ("Hidden columns are left out of the file.", "The file does not include hidden columns."),
        ("Heat makes the results meaningless.", "With heat, the results have no meaning."),
        ("There's no obligation to export a hook.", "You can export a hook. This is optional."),
        ("The link lasts a day and can only be used once.", "The link lasts a day. You can use it only once."),
        ("The guide has tips for the setup.", "The guide has some tips for the setup."),
        ("If you need to set the encoding, then you can do that too.", "If necessary, you can also set the encoding."),
        ("It uses the same naming scheme and the same set of labels.", "It uses the same naming scheme and labels."),
        ("For databases larger than 500 GB, plan a window.", "If a database is over 500 GB, plan a window."),
        ("It counts the samples not sent.", "It counts the unsent samples."),
        ("Each update eventually reaches the replica.", "Each update reaches the replica sooner or later."),
        (
            "For example, tabs are usual in Go, but spaces are better in Python.",
            "For example, tabs are usual in Go. However, spaces are better in Python.",
        ),
        ("The reader supports JSON and YAML.", "The reader takes JSON or YAML."),
        ("I added a test so that we find out if it regresses.", "I added a test that tells us if it regresses."),
    ],
)
def test_another_way_to_say_it_passes(source, faithful):
    assert plainly.guard(source, faithful) == []


def test_a_denial_in_another_clause_does_not_excuse_a_turned_limit():
    source = "Leave a gap of at least 150 mm, and don't put the unit in sunlight."
    rewrite = "Leave a gap of at most 150 mm. Do not put the unit in sunlight."
    assert "limit" in [breach.kind for breach in plainly.guard(source, rewrite)]


def test_a_denial_that_moves_to_another_clause_is_a_breach():
    source = "Passwords were not exposed, but addresses were visible."
    rewrite = "Passwords were exposed, but addresses were not visible."
    assert [breach.kind for breach in plainly.guard(source, rewrite)] == ["negation", "negation"]


def test_words_that_a_rule_removes_can_go():
    source = "It is worth noting that the powerful, seamless cache basically stores pages."
    assert plainly.guard(source, "The cache stores pages.") == []


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("You should pin the version.", "Pin the version."),
        ("You should pin the version.", "We recommend that you pin the version."),
        ("The command should print the version.", "The command prints the version."),
        ("Jobs should never overlap.", "Jobs must never overlap."),
        ("If the lock failed, the job would stop.", "If the lock fails, the job stops."),
    ],
)
def test_the_same_strength_in_other_words_is_not_for_review(source, rewrite):
    result = compare_texts(source, rewrite)
    assert (result.breaches, result.to_review) == ([], [])


def test_a_suggestion_that_becomes_an_order_is_for_review():
    result = compare_texts("We recommend that you pin the version.", "Pin the version.")
    assert result.breaches == []
    assert result.to_review == ['"We recommend that you pin the version" is now an instruction: "Pin the version".']


def test_a_firm_should_that_becomes_a_recommendation_is_for_review():
    comparison = compare_texts("Bounces should never be resent.", "We recommend that bounces are never resent.")
    assert comparison.breaches == []
    assert comparison.to_review == [
        '"Bounces should never be resent" is now a recommendation. Check that it was not a rule.'
    ]


def test_may_not_as_a_ban_is_for_review():
    comparison = compare_texts("Jobs may not run in order.", "Jobs must not run in order.")
    assert comparison.breaches == []
    assert "is now a ban" in comparison.to_review[0]
