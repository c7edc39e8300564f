"""Which parts of speech a word can have. The tagger guesses from context, and this checks its guess."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, cast

from plainly.oracle.language.pipeline import load_pipeline, with_model

if TYPE_CHECKING:
    from spacy.pipeline import Lemmatizer

PartOfSpeech = Literal["verb", "noun", "adj", "adv"]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(choices: frozenset[str]) -> str:
    """A regular expression for one of these words."""
    return f"(?:{'|'.join(sorted(choices))})"


def up_to(count: int) -> str:
    """A regular expression for some words, each with the space before it."""
    return rf"(?: [\w'-]+){{0,{count}}}"


# The dictionary of the model is older than these verbs.
_TECHNICAL_VERBS = words("""
    backport benchmark bootstrap checkout compress debug decrypt deduplicate deprecate deserialize email encrypt fork
    grep hardcode host lint log login migrate mock onboard paginate parse proxy provision refactor render route
    sandbox scope ssh stub symlink sync timestamp toggle tokenize triage unset upload upsert vendor whitelist
""")
_VERB_PREFIXES = ("re", "un", "de", "pre", "auto", "over", "mis")
HYPHENATED_VERB = re.compile(r"(?<![\w-])(?:re|un|de|pre|co|auto|cherry|double|force|fine)-[a-z]+(?![\w-])", re.I)

_IRREGULAR_PARTICIPLES = words("""
    arisen beaten become been begun bent bitten blown born borne bought bound broadcast broken brought built burnt
    cast caught chosen come cost cut dealt done drawn driven drunk dug eaten fallen fed felt fit fled flown forbidden
    forgiven forgotten fought found frozen given gone got gotten grown had heard held hidden hit hung hurt kept known
    laid learnt led left lent let lit lost made meant met mistaken overridden paid proven put quit read ridden risen
    run said seen sent set shaken shot shown shrunk shut slept slid sold sought spent split spoken spread spun
    stolen stood stricken struck stuck sung sunk swept sworn taken taught thought thrown told torn understood
    awoken bred burst crept dreamt forgot knelt shed shone sped sprung sown swum swung thrust wept woven
    undertaken upheld upset withdrawn withheld woken won worn wound written
""")
PARTICIPLE = rf"(?:\w+-)?(?:\w+ed|(?:re|un|over|pre|mis|out)?{any_of(_IRREGULAR_PARTICIPLES)})\b"
"""The shape of a past participle, for a trigger. Only the parse says whether it is one."""


def can_be(word: str, part: PartOfSpeech) -> bool:
    """Whether a lower-case base form is in the dictionary with this part of speech."""
    known = _dictionary(part)
    if part == "verb" and HYPHENATED_VERB.fullmatch(word):
        word = word.partition("-")[2]
    if word in known or part != "verb":
        return word in known
    stems = (word.removeprefix(prefix) for prefix in _VERB_PREFIXES)
    return not can_be(word, "noun") and not can_be(word, "adj") and any(len(s) > 2 and s in known for s in stems)


@lru_cache(maxsize=4096)
def verb_of(form: str) -> str | None:
    """The base of a verb that ends in -s, -ed or -ing: "running" gives "run", and "nothing" gives None."""
    ending = next((ending for ending in ("ing", "ed", "s") if form.endswith(ending)), None)
    if ending is None:
        return None
    stem = form.removesuffix(ending)
    if ending == "s":
        bases = [stem, re.sub(r"(?<=[sxzho])e$", "", stem), stem.removesuffix("ie") + "y"]
    elif any(vowel in stem for vowel in "aeiouy"):
        undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else stem
        bases = [stem + "e", stem, undoubled, stem.removesuffix("i") + "y"]
        if stem.endswith("ng"):  # "Singing" is not from "singe".
            bases.reverse()
        elif stem in ("dy", "ly", "ty"):
            bases = [stem[0] + "ie"]
    else:
        return None
    return next((base for base in bases if can_be(base, "verb")), None)


@cache
def _dictionary(part: PartOfSpeech) -> frozenset[str]:
    known = with_model(_known_to_model, part)
    return known | _TECHNICAL_VERBS if part == "verb" else known


def _known_to_model(part: PartOfSpeech) -> frozenset[str]:
    lemmatizer = cast("Lemmatizer", load_pipeline().get_pipe("lemmatizer"))
    return frozenset(lemmatizer.lookups.get_table("lemma_index")[part])
