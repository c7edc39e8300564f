"""The checks on the parse. Each case has a source, a broken rewrite with its breach, and a near miss that passes."""

import pytest

import plainly
from plainly.rewrite_loop.guard import compare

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
            "The timeout is increased by the patch.",
            "The patch decreases the timeout.",
            'The rewrite changed "increased" to "decreases".',
            "The patch raises the timeout.",
        ),
    ],
    "role": [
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
            "The job compresses the logs, uploads the archive, and emails the owner.",
            "The job compresses the logs and uploads the archive.",
            'The rewrite lost "emails the owner".',
            "The job compresses the logs. It uploads the archive and emails the owner.",
        ),
    ],
    "added": [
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


def test_words_that_a_rule_removes_can_go():
    source = "It is worth noting that the powerful, seamless cache basically stores pages."
    assert plainly.guard(source, "The cache stores pages.") == []


@pytest.mark.parametrize(
    ("rewrite", "reviews"),
    [
        (
            "You must pin the version.",
            ['"You should pin the version" is now a requirement: "You must pin the version".'],
        ),
        ("Pin the version.", ['"You should pin the version" is now an instruction: "Pin the version".']),
        ("We recommend that you pin the version.", []),
    ],
)
def test_a_change_of_strength_that_a_rule_demands_passes_and_is_listed(rewrite, reviews):
    result = compare("You should pin the version.", rewrite)
    assert (result.breaches, result.to_review) == ([], reviews)
