"""Loads an entailment model with transformers, and asks it whether a text supports a claim."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from plainly.errors import PlainlyError

_USUAL_WINDOW = 512
_TOKENS_IN_A_BATCH = 1024


def require_libraries() -> None:
    """It imports nothing, because the import of torch takes seconds."""
    if absent := [name for name in ("torch", "transformers") if find_spec(name) is None]:
        raise PlainlyError(
            f'The entailment judge needs {" and ".join(absent)}. Install plainly with the extra "entailment".'
        )


class EntailmentModel:
    """Only one thread at a time can use it."""

    def __init__(self, name: str) -> None:
        require_libraries()
        # By name, so that the type check needs neither package.
        self._torch, transformers = import_module("torch"), import_module("transformers")
        source = str(Path(name).expanduser()) if name.startswith("~") else name
        try:
            config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
            self._label = _entailment_label(name, config)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
            self._network = transformers.AutoModelForSequenceClassification.from_pretrained(
                source, trust_remote_code=False, use_safetensors=True, dtype=self._torch.float32
            )
        except (OSError, ValueError) as error:
            raise PlainlyError(f'Cannot load the entailment model "{name}": {error}') from error
        self._window: int = min(
            self._tokenizer.model_max_length, getattr(config, "max_position_embeddings", _USUAL_WINDOW)
        )

    def fits(self, evidence: str, claim: str) -> bool:
        return self._length(evidence, claim) <= self._window

    def probabilities(self, questions: Iterable[tuple[str, str]]) -> dict[tuple[str, str], float]:
        """For each evidence and claim that fit, the probability that the first entails the second."""
        found: dict[tuple[str, str], float] = {}
        for batch in self._batches(questions):
            with self._torch.inference_mode():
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


def _entailment_label(name: str, config: Any) -> int:
    for index, label in config.id2label.items():
        if label.lower() in ("entailment", "entailed"):
            return int(index)
    raise PlainlyError(f'"{name}" is not an entailment model: its config.json has no label "entailment".')
