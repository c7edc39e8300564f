from pathlib import Path

import pytest
import spacy

from plainly.oracle.language.labels import Labeller

MANUAL = Path(__file__).parents[3] / "docs"
# Each needs a pattern of several tokens, or one that asks for more than a tag.
RARE = [
    "I ain't gonna say it, but y'all gotta see it.",
    "Let's see. C'mon, there is but one way, and there's no other.",
    "It has  two spaces,\nand that is what you did to it.",
    "Let",
]


@pytest.fixture
def nlp(model_folder):
    return spacy.load(model_folder, exclude=["ner"])


def assert_labels_of_spacy(nlp, labeller, texts):
    expected = [[(token.lemma_, token.pos_, token.tag_, token.dep_) for token in doc] for doc in nlp.pipe(texts)]
    assert [labeller.labels(doc) for doc in nlp.pipe(texts, disable=labeller.replaced_parts)] == expected


def test_the_labels_of_real_sentences_are_those_of_spacy(nlp):
    lines = [line for name in ("architecture", "guard") for line in (MANUAL / f"{name}.md").read_text().splitlines()]
    labeller = Labeller(nlp)
    assert labeller.replaced_parts
    assert len(lines) > 200
    assert_labels_of_spacy(nlp, labeller, [*RARE, *lines, *RARE])


@pytest.mark.parametrize(
    ("pattern", "is_replaced"),
    [
        ([{"LOWER": {"NOT_IN": ["the"]}}, {"LOWER": {"REGEX": "^j.b$"}}], True),
        ([{}, {"TAG": "NN"}], True),
        ([{"IS_TITLE": True}, {"LOWER": "job"}], False),
        ([{"LOWER": "big", "OP": "?"}, {"LOWER": "job"}], False),
        ([{"LOWER": {"FUZZY": "jobs"}}], False),
    ],
)
def test_the_patterns_of_another_model_count(nlp, pattern, is_replaced):
    nlp.get_pipe("attribute_ruler").add([pattern], {"LEMMA": "task", "POS": "X"}, index=-1)
    labeller, texts = Labeller(nlp), ["One job stops the job.", "The job stops one job."]
    assert bool(labeller.replaced_parts) == is_replaced
    assert nlp(texts[0])[1].lemma_ == "task"
    assert_labels_of_spacy(nlp, labeller, texts)
