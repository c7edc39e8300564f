"""The entailment model. It shares no code with the meaning guard, so the guard is not its own judge."""

from collections.abc import Callable
from importlib import import_module

from plainly.errors import PlainlyError

MODEL = "facebook/bart-large-mnli"

Entails = Callable[[str, str], float]
"""The probability that a text entails a fact."""


def load_model() -> Entails:
    try:
        # By name, so that the type check needs neither package.
        torch, transformers = import_module("torch"), import_module("transformers")
    except ImportError as error:
        raise PlainlyError(f"The fact scores need {error.name}. Install it: pip install -e '.[evals]'") from error
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        model = transformers.AutoModelForSequenceClassification.from_pretrained(MODEL)
    except OSError as error:
        raise PlainlyError(f"Cannot load {MODEL}: {error}") from error

    def entails(text: str, fact: str) -> float:
        with torch.inference_mode():
            logits = model(**tokenizer(text, fact, truncation="only_first", return_tensors="pt")).logits
        return float(logits.softmax(-1)[0, model.config.label2id["entailment"]])

    return entails
