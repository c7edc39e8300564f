"""Loads spaCy and its model, once, and only when a sentence needs them."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from plainly.errors import PlainlyError
from plainly.tuning import lean_spacy_load

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Lemmatizer

_UNUSED_PARTS = ["ner", "senter", "strings"]  # The strings are the words of the training text.
_EMPTY_TOKENIZER = "plainly.EmptyTokenizer.v1"

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")
_Call = Callable[[Callable[[Any], Any], Any], Any]

_elsewhere: _Call | None = None


class ModelError(PlainlyError):
    """The model is missing or damaged. The next text would fail in the same way, so a run stops."""


def with_model(function: Callable[[_Question], _Answer], question: _Question) -> _Answer:
    """Call a function that needs the model, in the process that holds it. All three must pickle."""
    return cast(_Answer, _elsewhere(function, question)) if _elsewhere else function(question)


def use_model_through(call: _Call) -> None:
    global _elsewhere
    _elsewhere = call


def is_loaded() -> bool:
    return load_pipeline.cache_info().currsize > 0


def model_folder() -> Path:
    from plainly.oracle.language.model import ensure_model

    try:
        return ensure_model()
    except PlainlyError as error:
        raise ModelError(str(error)) from error


def import_libraries() -> None:
    """A head start on the load, for a process that has nothing to do until it knows if a text needs a parse."""
    with lean_spacy_load():
        import_module("thinc.api")


@cache
def load_pipeline() -> "Language":
    folder = model_folder()
    with lean_spacy_load():
        return _load(folder)


def _load(folder: Path) -> "Language":
    import spacy
    from spacy.tokenizer import Tokenizer
    from spacy.util import registry

    from plainly.oracle.language.matrices import use_fastest_kernel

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
    use_fastest_kernel(nlp)
    return nlp
