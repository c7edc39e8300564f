"""Loads an entailment model with transformers, and asks it whether a text supports a claim."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from plainly.errors import PlainlyError
from plainly.meaning.judges.entailment_files import entailment_label, model_folder

_USUAL_WINDOW = 512
_TOKENS_IN_A_BATCH = 1024


def require_libraries() -> None:
    """It imports nothing, because the import of torch takes seconds."""
    if absent := [name for name in ("torch", "transformers", "huggingface_hub") if find_spec(name) is None]:
        raise PlainlyError(
            f'The entailment judge needs {", ".join(absent)}. Install plainly with the extra "entailment".'
        )


class EntailmentModel:
    """Only one thread at a time can use it."""

    def __init__(self, name: str) -> None:
        folder = model_folder(name)
        self._label = entailment_label(name, folder)
        self._tokenizer, self._network = _load(name, folder)
        positions = getattr(self._network.config, "max_position_embeddings", _USUAL_WINDOW)
        # Some models keep two positions for their own use.
        self._window: int = min(self._tokenizer.model_max_length, positions - 2)

    def fits(self, evidence: str, claim: str) -> bool:
        return self._length(evidence, claim) <= self._window

    def probabilities(self, questions: Iterable[tuple[str, str]]) -> dict[tuple[str, str], float]:
        """For each evidence and claim that fit, the probability that the first entails the second."""
        found: dict[tuple[str, str], float] = {}
        for batch in self._batches(questions):
            with import_module("torch").inference_mode():
                logits = self._network(**self._tokenizer(batch, padding=True, return_tensors="pt")).logits
            found.update(zip(batch, logits.softmax(-1)[:, self._label].tolist(), strict=True))
        return found

    def _batches(self, questions: Iterable[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
        """Sorted by length, because padding costs as much time as text."""
        batch: list[tuple[str, str]] = []
        for length, question in sorted((self._length(*question), question) for question in set(questions)):
            if batch and length * (len(batch) + 1) > _TOKENS_IN_A_BATCH:
                yield batch
                batch = []
            batch.append(question)
        if batch:
            yield batch

    def _length(self, evidence: str, claim: str) -> int:
        return len(self._tokenizer(evidence, claim, verbose=False).input_ids)


def _load(name: str, folder: Path) -> tuple[Any, Any]:
    """The tokenizer and the network."""
    source = {"pretrained_model_name_or_path": folder, "local_files_only": True, "trust_remote_code": False}
    try:
        # By name, so that the type check does not need the extra.
        transformers = import_module("transformers")
        with _quiet(transformers.logging):
            tokenizer = transformers.AutoTokenizer.from_pretrained(**source)
            # Most processors emulate the shorter floats, slowly, and 8-bit weights ruin the scores.
            network, report = transformers.AutoModelForSequenceClassification.from_pretrained(
                **source, use_safetensors=True, dtype="float32", output_loading_info=True
            )
    except Exception as error:  # A damaged file raises a different class in each of these libraries.
        raise PlainlyError(f'Cannot load the entailment model "{name}" from {folder}: {error}') from error
    # transformers fills each of these gaps in silence, and the scores are then noise.
    if report["missing_keys"]:
        raise PlainlyError(f'The entailment model "{name}" lacks weights, such as {min(report["missing_keys"])}.')
    if not any((folder / file).exists() for file in ("tokenizer.json", *tokenizer.vocab_files_names.values())):
        raise PlainlyError(f'The entailment model "{name}" lacks the files of its tokenizer.')
    return tokenizer, network


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """The program that calls plainly gets its own settings back."""
    verbosity = logging.get_verbosity()
    hook = logging.set_tqdm_hook(lambda bar, arguments, options: bar(*arguments, **options | {"disable": True}))
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)
