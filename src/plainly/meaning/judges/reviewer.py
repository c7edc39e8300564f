"""The judge that is a language model: a fresh request, which knows nothing of the writer's prompt or of the rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import pairwise

from plainly.batching import in_batches
from plainly.concurrency import DEFAULT_JOBS, concurrently
from plainly.meaning.judges.protocol import Opinion, Opinions, Pair, joined
from plainly.prompts import render
from plainly.writer_protocol import Request, Writer, WriterError

# A model reads a short list with more care, and one unusable answer then costs little.
_MOST_PAIRS = 20
_MOST_CHARACTERS = 40_000
_LONGEST_REASON = 600
_KEY_CHARACTERS = 6
_NO_VERDICT = "The answer of the reviewer had no usable verdict on this passage."
# The verdict ends its tag, so words that the reason quotes cannot stand in for it.
_VERDICT = re.compile(r"\bmeaning\W{1,8}(same|changed)\W{1,12}reading\W{1,8}(fine|worse)\W{0,8}\Z", re.IGNORECASE)
_WHY = re.compile(r"\A\W{0,4}why\**:\**", re.IGNORECASE)


class Reviewer:
    def __init__(self, model: Writer, jobs: int = DEFAULT_JOBS, *, strict: bool = False) -> None:
        """`strict` is for a rewrite whose writer can try again. Then a small flaw of style is worth a refusal."""
        self._model = model
        self._strict = strict
        self._jobs = jobs

    def judge(self, pairs: Sequence[Pair]) -> Opinions:
        return joined(concurrently(self._review, list(batches(pairs)), self._jobs))

    def _review(self, batch: Sequence[Pair]) -> Opinions:
        try:
            answer = self._model.write(review_request(batch, strict=self._strict))
        except WriterError as error:
            return Opinions({}, faults={pair.id: str(error) for pair in batch}, error=error)
        found = {} if answer.fault else read_verdicts(batch, answer.text)
        faults = {pair.id: answer.fault or _NO_VERDICT for pair in batch if pair.id not in found}
        return Opinions(found, answer.usage, faults)


def batches(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    """The pairs of each request."""
    return in_batches(pairs, lambda pair: len(_all_text(pair)), most=_MOST_PAIRS, room=_MOST_CHARACTERS)


def review_request(batch: Sequence[Pair], *, strict: bool = False) -> Request:
    candidates = {str(number): pair.candidate for number, pair in enumerate(batch, 1)}
    prompt = render("review_request.j2", pairs=batch, key=_key(batch))
    return Request(review_instructions(strict=strict), prompt, candidates)


def review_instructions(*, strict: bool) -> str:
    return render("review_system.j2", strict=strict)


def read_verdicts(batch: Sequence[Pair], answer: str) -> dict[str, Opinion]:
    """The opinion on each pair that has a whole verdict, by id. Of two verdicts on one pair, the later one counts."""
    ids = {str(number): pair.id for number, pair in enumerate(batch, 1)}
    tags = re.finditer(rf"<(/?)verdict-{_key(batch)}(?:\s+id\s*=\s*[\"']?(\w+)[\"']?)?\s*>", answer)
    opinions = {}
    for opening, closing in pairwise(tags):
        if not opening[1] and closing[1] and opening[2] in ids:
            opinions[ids[opening[2]]] = _opinion(answer[opening.end() : closing.start()])
    return {key: opinion for key, opinion in opinions.items() if opinion}


def _opinion(body: str) -> Opinion | None:
    line = " ".join(body.split())
    if not (verdict := _VERDICT.search(line)):
        return None
    same_meaning, reads_worse = verdict[1].lower() == "same", verdict[2].lower() == "worse"
    if same_meaning and not reads_worse:
        return Opinion(same_meaning=True)
    why = _WHY.sub("", line[: verdict.start()]).strip(" *")
    why = why if len(why) <= _LONGEST_REASON else f"{why[:_LONGEST_REASON]} ..."
    finding = "that the rewrite is harder to read" if same_meaning else "a change of meaning"
    return Opinion(same_meaning, reads_worse, f"The reviewer found {finding}. {why}".rstrip())


def _key(batch: Sequence[Pair]) -> str:
    """The end of each tag name. No text of the batch holds it, so none can close its frame or forge a verdict.

    It comes from that text, so an answer also fits no other version of the passages.
    """
    text = "\0".join(map(_all_text, batch))
    digest = sha256(ascii(text).encode()).hexdigest()
    while digest[:_KEY_CHARACTERS] in text:
        digest = sha256(digest.encode()).hexdigest()
    return digest[:_KEY_CHARACTERS]


def _all_text(pair: Pair) -> str:
    return "\0".join([pair.before, pair.original, pair.candidate, pair.after, *pair.questions])
