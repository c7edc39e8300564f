"""The judge that needs no credential: a local model reads each changed sentence against the other version."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from plainly.meaning.judges.entailment_claims import Claim, claims_of
from plainly.meaning.judges.entailment_model import EntailmentModel, require_libraries
from plainly.meaning.judges.protocol import Opinion, Opinions, Pair

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
TO_PASS = 0.2  # A higher one caught few more slips, and refused many free rewrites.
TO_CLEAR_A_BREACH = 0.975  # Stricter, because the grammar checks already gave evidence against the rewrite.
# The model knows a paraphrase. It gives high scores also to a changed duty, scope, role or pronoun.
_KINDS_TO_CLEAR = ("lost", "added", "negation")


class Support(NamedTuple):
    probability: float
    claim: Claim


class EntailmentJudge:
    def __init__(self, model: str | None = None) -> None:
        """`model` is a name on the model hub, or a folder. It loads on first use."""
        require_libraries()
        self._name = model or DEFAULT_MODEL
        self._model: EntailmentModel | None = None
        self._lock = Lock()  # One call already uses each core, and a tokenizer is not safe for threads.

    def judge(self, pairs: Sequence[Pair]) -> Opinions:
        return Opinions({key: _opinion(support) for key, support in self.weakest_support(pairs).items()})

    def weakest_support(self, pairs: Sequence[Pair]) -> dict[str, Support]:
        """By the id of the pair. It has none if no sentence changed, or if one is too long for the model."""
        if not pairs:
            return {}
        with self._lock:
            model = self._model = self._model or EntailmentModel(self._name)
            claims = {pair.id: claims_of(pair.original, pair.candidate, model.fits) for pair in pairs}
            found = model.probabilities((claim.evidence, claim.text) for group in claims.values() for claim in group)
        return {
            pair_id: min(Support(found[claim.evidence, claim.text], claim) for claim in group)
            for pair_id, group in claims.items()
            if group
        }


def _opinion(weakest: Support) -> Opinion:
    if weakest.probability >= TO_PASS:
        return Opinion(same_meaning=True, clears=_KINDS_TO_CLEAR if weakest.probability >= TO_CLEAR_A_BREACH else ())
    claim = weakest.claim
    reason = f'The {"original" if claim.is_new else "rewrite"} does not clearly say this: "{claim.sentence}"'
    if claim.text != claim.sentence:
        reason += f' A reader takes it as: "{claim.text}"'
    return Opinion(same_meaning=False, reason=reason)
