"""Loads spaCy and its model, once, and only when a sentence needs them."""

from functools import cache
from typing import TYPE_CHECKING

from plainly.errors import PlainlyError

if TYPE_CHECKING:
    from spacy.language import Language


class ModelError(PlainlyError):
    """The model is missing or damaged. The next text would fail in the same way, so a run stops."""


@cache
def load_pipeline() -> "Language":
    from plainly.oracle.language.model import ensure_model

    try:
        folder = ensure_model()
    except PlainlyError as error:
        raise ModelError(str(error)) from error
    import spacy

    try:
        return spacy.load(folder, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise ModelError(f"The language model in {folder} is damaged. Delete that folder and try again.") from error
