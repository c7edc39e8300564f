"""What the entailment model gets to read. These tests do not need the extra."""

import pytest

from plainly.meaning.judges.entailment_claims import claims_of
from plainly.meaning.judges.entailment_pronouns import with_pronoun_spelled_out


def asked(original, candidate, room=1000):
    claims = claims_of(original, candidate, lambda evidence, claim: len(evidence) <= room)
    return [(claim.text, claim.evidence) for claim in claims]


def test_each_changed_sentence_meets_the_whole_other_version():
    assert asked("Wait. It is read by Ann.", "Wait.\nAnn reads it.") == [
        ("Ann reads it.", "Wait. It is read by Ann."),
        ("It is read by Ann.", "Wait. Ann reads it."),
    ]


@pytest.mark.parametrize(
    ("original", "claim"),
    [
        ("The body is decoded.", "Something decodes the body."),
        ("The body is decoded, and HTTPX is fast.", "HTTPX decodes the body."),
    ],
)
def test_the_name_of_a_new_actor_is_no_part_of_a_claim(original, claim):
    assert asked(original, "HTTPX decodes the body.")[0][0] == claim


def test_code_stays_and_other_markup_goes():
    assert (
        asked("Stop.", "    Run `a. B` in the **[shell](https://example.com/a)**")[0][0] == "Run `a. B` in the shell."
    )


def test_a_list_is_one_claim_with_its_lead_in():
    claims = asked("Stop.", "If it fails, check:\n\n- the disk\n- the cable\n\nThen go.\n\n- Rest")
    assert [text for text, _ in claims] == ["If it fails, check: the disk, the cable.", "Then go.", "Rest.", "Stop."]


def test_a_long_passage_gives_the_part_that_matches():
    start = "Cats purr. Dogs bark. Cows moo."
    claims = asked(f"{start} Logs are kept. Owls hoot.", f"{start} We keep logs. Owls hoot.", room=25)
    assert claims[0] == ("We keep logs.", "Cows moo. Logs are kept.")


@pytest.mark.parametrize("candidate", ["", "```\ncode\n```", "We keep each of the many logs for a long time."])
def test_a_version_that_the_model_cannot_read_gives_no_claim(candidate):
    assert asked("Logs are kept.", candidate, room=25) == []


@pytest.mark.parametrize(
    ("previous", "sentence", "expected"),
    [
        ("The new proxy calls the server.", "It keeps a log.", "The new proxy keeps a log."),
        ("The proxy calls the server.", "You must restart it.", "You must restart the proxy."),
        ("The workers read the queues.", "Then they stop.", "Then the workers stop."),
        ("The workers read the queue.", "It is long.", None),
        ("Restart the proxy.", "It keeps a log.", None),
        ("The proxy calls the server.", "The server stops when it is idle.", None),
        ("The proxy calls the server.", "It is safe to wait.", None),
    ],
)
def test_an_open_pronoun_stands_for_the_previous_subject(previous, sentence, expected):
    assert with_pronoun_spelled_out(sentence, previous) == (expected or sentence)
