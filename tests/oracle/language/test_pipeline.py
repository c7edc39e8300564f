import spacy

from plainly.oracle.language import analysis, parse
from plainly.oracle.language.pipeline import load_pipeline

TEXTS = [
    "Don't re-run the mice's tests (e.g., at 5pm) if they've been failing: see https://example.com/a-b.",
    "The 10km cables were laid by Dr. Okafor's team, and they're gonna be better.",
]


def test_the_lean_load_gives_the_parse_of_the_whole_model(model_folder):
    def facts(nlp):
        return [(t.text, t.norm_, t.tag_, t.pos_, t.dep_, t.head.i, t.lemma_) for text in TEXTS for t in nlp(text)]

    assert facts(load_pipeline()) == facts(spacy.load(model_folder))


def test_the_other_sentences_of_a_batch_change_no_number():
    """It holds with BLIS. OpenBLAS is faster, but then a close call of the parser can depend on the batch."""
    nlp = load_pipeline()
    assert (nlp(TEXTS[0]).tensor == next(iter(nlp.pipe(TEXTS * 20))).tensor).all()


def test_the_vocabulary_stops_at_its_limit(monkeypatch):
    vocab = load_pipeline().vocab
    parse("The blorp was zonked.")
    monkeypatch.setattr(analysis, "_REMEMBERED_WORDS", len(vocab) - 1)
    assert [word.text for word in parse("The quux was frobbed.")] == ["The", "quux", "was", "frobbed", "."]
    assert ("blorp" in vocab, "quux" in vocab) == (True, False)
