"""Loads spaCy and its model, once, and only when a sentence needs them."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from plainly.errors import PlainlyError
from plainly.tuning import lean_spacy_load

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Lemmatizer

_UNUSED_PARTS = ["ner", "senter", "strings"]  # The strings are the words of the training text.
_EMPTY_TOKENIZER = "plainly.EmptyTokenizer.v1"


class ModelError(PlainlyError):
    """The model is missing or damaged. The next text would fail in the same way, so a run stops."""


@cache
def load_pipeline() -> "Language":
    from plainly.oracle.language.model import ensure_model

    try:
        folder = ensure_model()
    except PlainlyError as error:
        raise ModelError(str(error)) from error
    with lean_spacy_load():
        return _load(folder)


def _load(folder: Path) -> "Language":
    import spacy
    from spacy.tokenizer import Tokenizer
    from spacy.util import registry

    # The model brings its own rules for the tokenizer, so it is a waste to compile the default rules first.
    registry.tokenizers.register(_EMPTY_TOKENIZER, func=lambda: lambda nlp: Tokenizer(nlp.vocab))
    try:
        nlp = spacy.load(folder, exclude=_UNUSED_PARTS, config={"nlp.tokenizer": {"@tokenizers": _EMPTY_TOKENIZER}})
    except (OSError, ValueError) as error:
        raise ModelError(f"The language model in {folder} is damaged. Delete that folder and try again.") from error
    # The lemmatizer searches these lists for each new word.
    index = cast("Lemmatizer", nlp.get_pipe("lemmatizer")).lookups.get_table("lemma_index")
    for part, words in list(index.items()):
        index[part] = frozenset(words)
    return nlp
