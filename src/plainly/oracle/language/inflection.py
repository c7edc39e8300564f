"""The forms of English words, from lemminflect, which loads on first use."""

from functools import lru_cache


@lru_cache(maxsize=2000)
def inflect(lemma: str, tag: str) -> str:
    """The form of a lower-case word for a Penn Treebank tag: ("go", "VBD") gives "went"."""
    from lemminflect import getInflection

    forms: tuple[str, ...] = getInflection(lemma, tag)
    # The library can give "over-writes" before "overwrites".
    return min(forms, key=lambda form: form.count("-") != lemma.count("-"), default=lemma)
