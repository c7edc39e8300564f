"""Loads spaCy and its model, once, and only when a sentence needs them."""

from functools import cache
from typing import TYPE_CHECKING

from plainly.errors import PlainlyError

if TYPE_CHECKING:
    from spacy.language import Language


@cache
def load_pipeline() -> "Language":
    from plainly.oracle.language.model import ensure_model

    folder = ensure_model()
    import spacy

    try:
        return spacy.load(folder, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise PlainlyError(f"The language model in {folder} is damaged. Delete that folder and try again.") from error
