"""Finds the verb that follows a form of be or have."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from plainly.oracle.language.lexicon import PARTICIPLE, any_of, can_be, verb_of, words
from plainly.oracle.language.words import SUBJECTS, Parse, Word, is_hyphenated, word_at

BE = words("be am is are was were been being 's 're 'm")
HAVE = words("have has had having 've 's 'd")
_WITHOUT_APOSTROPHE = {"m": "'m", "re": "'re", "ve": "'ve", "s": "'s", "d": "'d", "r": "are", "ai": "is"}
_INTERRUPTERS = words("not n't nt never all both each either also just already still now since ever yet long")
_SUBJECT_PRONOUNS = words("i you u he she it we they anyone anybody someone")
_NEVER_OWNERS = "it|he|she|that|there|who|what|where|how"
_CASUAL_FORMS = {"'m": "im", "'re": "youre|theyre", "'ve": "ive|youve|weve|theyve", "'s": "its|hes|shes|thats|whats"}
_ASKS = re.compile(
    r"\?|(?:^|\b(?:what|why|how|where|nor|neither|only|never) )(?:am|is|are|was|were|have|has|had)(?:n'?t)? ", re.I
)


class VerbGroup(NamedTuple):
    auxiliary: Word
    verb: Word  # It can be another auxiliary, as in "has been sent".

    @property
    def main(self) -> Word:
        """The word that the subject and the objects depend on."""
        return self.verb.head if self.verb.dep in ("aux", "auxpass") else self.verb

    @property
    def subject(self) -> Word | None:
        subjects = self.main.with_dep(*SUBJECTS) or self.auxiliary.with_dep(*SUBJECTS)
        return subjects[-1] if subjects else None

    @property
    def parser_agrees(self) -> bool:
        return self.auxiliary.dep in ("aux", "auxpass") and self.auxiliary.head is self.main


def group_trigger(auxiliaries: frozenset[str], verb_shape: str) -> Callable[[str], object]:
    """A cheap test for an auxiliary with a word of this shape soon after it. In a question, a subject can intervene."""
    full = any_of(frozenset(form for form in auxiliaries if form[0] != "'"))
    short = any_of(frozenset(form for form in auxiliaries if form[0] == "'") - {"'s"})
    casual = "|".join(forms for form, forms in _CASUAL_FORMS.items() if form in auxiliaries)
    auxiliary = (
        rf"(?:\b(?:{full}(?:n'?t)?|ain'?t|{casual}|(?:{_NEVER_OWNERS})'s)|{short}"
        r"|'s(?= (?:been|got|not|still|\w+ing)\b))"
    )
    filler = r"(?!(?:a|an|the|to|that|and)\b)[\w'-]+,? "
    near = re.compile(rf"{auxiliary},? (?:{filler}){{0,3}}?{verb_shape}", re.IGNORECASE)
    far = re.compile(rf"{auxiliary} (?:\S+ ){{1,8}}?{verb_shape}", re.IGNORECASE)
    # A search for plain letters is several times as fast as one that starts with a boundary and ignores case.
    last_letters = "|".join([*sorted(auxiliaries), "nt", "n't", casual])
    may_have_auxiliary = re.compile(f"(?:{last_letters}),? ")
    return lambda text: (
        may_have_auxiliary.search(text.casefold()) and (near.search(text) or (_ASKS.search(text) and far.search(text)))
    )


def verb_groups(parse: Parse, auxiliaries: frozenset[str]) -> Iterator[VerbGroup]:
    """Each of these auxiliaries with the word that it governs, which the caller must still judge."""
    for word in parse:
        if spelling(parse, word) not in auxiliaries or is_hyphenated(parse, word):
            continue
        if word.tag == "POS" and not _verb_follows(parse, word):
            continue
        verb = _governed(word) or _next_in_line(parse, word)
        if verb.text and not _starts_compound(parse, verb):
            yield VerbGroup(word, verb)


def spelling(parse: Parse, word: Word) -> str:
    """The usual spelling of an auxiliary, for casual text such as "ive" and "theyre"."""
    if word.lower == "its" and _verb_follows(parse, word):
        return "'s"
    attached = word_at(parse, word.i - 1).end == word.start or word.lower in ("r", "ai")
    return _WITHOUT_APOSTROPHE.get(word.lower, word.lower) if attached else word.lower


def is_participle(word: Word) -> bool:
    """After an auxiliary, the tagger often takes a participle for a past tense or an adjective."""
    if word.tag in ("VBN", "VBD"):
        return word.lower not in ("was", "were", "did")
    if word.lower.endswith("ed"):
        return not word.lower.endswith("eed") and verb_of(word.lower) is not None
    is_verb = word.pos in ("VERB", "AUX") or (word.pos == "ADJ" and word.lower.endswith(("en", "wn", "lt")))
    return is_verb and re.fullmatch(PARTICIPLE, word.lower) is not None


def is_ing_verb(word: Word) -> bool:
    """By its form, whatever its job in the sentence: "testing", but not "string"."""
    if word.tag == "VBG" and word.lower.endswith(("in", "in'")):
        return True
    if not word.lower.endswith("ing") or word.lower in ("evening", "during", "ceiling", "sibling"):
        return False
    return verb_of(word.lower) is not None or (
        word.tag == "VBG" and not can_be(word.lower, "noun") and not can_be(word.lower, "adj")
    )


def modifies_noun(parse: Parse, word: Word) -> bool:
    """Whether the parser put this word inside the noun phrase that follows it."""
    return word.dep in ("amod", "compound", "nmod") and word.head.i > word.i and word_at(parse, word.i + 1).pos != "DET"


def _verb_follows(parse: Parse, word: Word) -> bool:
    """Whether the next words cannot be a thing that somebody owns."""
    after = word_at(parse, word.i + 1)
    if after.lower in ("been", "got", "not", "getting"):
        return True
    return after.tag == "VBG" and after.dep in ("ROOT", "ccomp", "auxpass")


def _governed(auxiliary: Word) -> Word | None:
    if auxiliary.dep not in ("aux", "auxpass") or auxiliary.head.i < auxiliary.i:
        return None
    group = [*auxiliary.head.with_dep("aux", "auxpass"), auxiliary.head]
    return min((word for word in group if word.i > auxiliary.i), key=lambda word: word.i)


def _next_in_line(parse: Parse, auxiliary: Word) -> Word:
    word = after_adverbs(parse, auxiliary.i + 1)
    subject = next((word for word in auxiliary.with_dep("nsubj") if word.i > auxiliary.i), None)
    before = word_at(parse, auxiliary.i - 1)
    opens_question = auxiliary.tag != "VB" and (not before.text or before.tag in ("WRB", "WP", ",", "CC"))
    if opens_question and word.lower in _SUBJECT_PRONOUNS:
        word = after_adverbs(parse, word.i + 1)
    elif opens_question and subject and parse[-1].text.startswith("?"):
        word = after_adverbs(parse, subject.i + 1)
    return word


def after_adverbs(parse: Parse, index: int) -> Word:
    while (word := word_at(parse, index)).lower in _INTERRUPTERS or (word.tag == "RB" and _is_plain_adverb(word)):
        index += 1
    return word_at(parse, index + 2) if (word.lower, word_at(parse, index + 1).lower) == ("no", "longer") else word


def _is_plain_adverb(word: Word) -> bool:
    """A word of degree or place shows that what follows is no part of the verb group."""
    return word.lower not in ("very", "too", "so", "quite", "pretty", "here", "there", "as", "back", "about")


def _starts_compound(parse: Parse, word: Word) -> bool:
    after = word_at(parse, word.i + 1)
    return after.text == "-" and after.start == word.end and word_at(parse, word.i + 2).start == after.end
