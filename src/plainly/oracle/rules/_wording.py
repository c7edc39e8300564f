"""Edits that replace or delete words, and repair the English around them."""

import re

from plainly.oracle.finding import Edit
from plainly.oracle.rule import Edits
from plainly.oracle.sentence import Sentence

_ARTICLE = re.compile(r"(?<![\w'-])(?:an?|An|^A) $")
_WORD = re.compile(r"[A-Za-z]+")
_VOWEL_SOUND = re.compile(r"(?!us[aeu]|uni(?![mnd])|uti|ur[ai]|ubi|eu|one$|once)[aeiou]|hour|honest|hono|heir")
_OPENS = re.compile(r"(?:^|[(:;—–] ?|(?:\band|\bbut|\bso) )$")


def in_case_of(model: str, words: str) -> str:
    if model.isupper() and len(model) > 1 and "." not in model:
        return words.upper()
    return words[:1].upper() + words[1:] if model[:1].isupper() else words


def replacement(sentence: Sentence, start: int, end: int, words: str) -> Edits:
    edit = sentence.replace(start, end, in_case_of(sentence.text[start:end], words))
    return [*_article_repair(sentence, start, words), edit]


def deletion(sentence: Sentence, start: int, end: int) -> Edits:
    """Remove words with their space and their commas. No edits if the sentence cannot go on without them."""
    text = sentence.text
    left = text[max(start - 8, 0) : start]
    if text.startswith((", ", ": "), end):
        # Between two commas, only the meaning says whether one of them must stay.
        if not _OPENS.search(left):
            return ()
        end += 1
    if not text.startswith(" ", end) or re.match(r" (?:and|or|but)\b", text[end : end + 5]):
        return ()
    rest = text[end + 1 :]
    edits = [*_article_repair(sentence, start, rest), _removal(sentence, start, end)]
    if text[start].isupper() and rest[:1].islower():
        # A name such as "iOS" or "npm" keeps its case, and then it cannot open the sentence.
        edits.append(sentence.replace(end + 1, end + 2, rest[0].upper()) if _is_common(sentence, end + 1) else None)
    return edits


def _removal(sentence: Sentence, start: int, end: int) -> Edit | None:
    """The words and the space after them. If that space is a line break, the space before them goes."""
    wraps = sentence.span(end, end + 1).of(sentence.source) != " "
    if wraps and start and sentence.span(start - 1, start).of(sentence.source) == " ":
        return sentence.replace(start - 1, end, "")
    return sentence.replace(start, end + 1, "")


def _is_common(sentence: Sentence, start: int) -> bool:
    word = next(word for word in sentence.parse if word.end > start)
    return word.text.islower() and word.text.isalpha() and word.pos not in ("PROPN", "X")


def _article_repair(sentence: Sentence, start: int, following: str) -> Edits:
    article = _ARTICLE.search(sentence.text, max(start - 3, 0), start)
    if article is None:
        return ()
    word = _WORD.match(following)
    if word is None or not (word[0][1:].islower() and re.search("[aeiouy]", word[0])):
        return [None]  # The sound of a number, an acronym or code is unknown.
    right = article[0][0] + ("n" if _VOWEL_SOUND.match(word[0].lower()) else "")
    return () if right == article[0].rstrip() else [sentence.replace(article.start(), start - 1, right)]
