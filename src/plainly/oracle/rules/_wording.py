"""Edits that replace or delete words, and repair the English around them."""

import re

from plainly.oracle.finding import Edit
from plainly.oracle.language.lexicon import can_be, verb_of, words
from plainly.oracle.language.words import Parse, Word, word_at, word_over
from plainly.oracle.rule import Edits
from plainly.oracle.sentence import Sentence

_ARTICLE = re.compile(r"(?<![\w'-])(?:an?|An|^A) $")
_WORD = re.compile(r"[A-Za-z]+")
_VOWEL_SOUND = re.compile(r"(?!us[aeu]|uni(?![mnd])|uti|ur[ai]|ubi|eu|one$|once)[aeiou]|hour|honest|hono|heir")
_OPENS = re.compile(r"(?:^|[(:;—–] ?|(?:\band|\bbut|\bso) )$")
_NEVER_NAMES = words("""
    a an the this that these those it its they their them we our you your he she there here each every all any some no
    both either neither none nothing nobody everything everyone most many several other others another such one two
    if when whenever unless while once after before until in on at for with without by from to as otherwise however
    then instead also only so but therefore thus hence now first later please do see never always even what zero
""")
_PROGRAMS = words("make go find sort curl tar cut touch watch test patch screen express react black mount ping dig")


def in_case_of(model: str, plain: str) -> str:
    if model.isupper() and len(model) > 1 and "." not in model:
        return plain.upper()
    return plain[:1].upper() + plain[1:] if model[:1].isupper() else plain


def replacement(sentence: Sentence, start: int, end: int, plain: str) -> Edits:
    edit = sentence.replace(start, end, in_case_of(sentence.text[start:end], plain))
    return [*_article_repair(sentence, start, plain), edit]


def exact_replacement(sentence: Sentence, start: int, end: int, new: str) -> Edits:
    """For words that the team chose, whose case must stay as it is. No words delete the stretch."""
    text = sentence.text
    if new:
        article = _article_repair(sentence, start, new)
        keeps_its_sound = None in article and new[0].lower() == text[start].lower()
        return [*([] if keeps_its_sound else article), sentence.replace(start, end, new)]
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    if before == " " and after in ("", ".", "!", "?", ")", ";"):
        return [sentence.replace(start - (2 if text.endswith(", ", 0, start) else 1), end, "")]
    is_between_words = before in ("", " ", "(") and text[start] != " "
    return deletion(sentence, start, end) if is_between_words else [sentence.replace(start, end, "")]


def as_opener(sentence: Sentence, start: int, end: int, new: str) -> str:
    """A replacement gets the capital letter of the word that opens the sentence, unless the case is its point."""
    old = sentence.text[start:end]
    opens = start == 0 and old[:1].isupper() and sentence.block.role not in ("heading", "table")
    return new[:1].upper() + new[1:] if opens and new.islower() and new != old.lower() else new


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
        is_common = takes_a_capital(sentence.parse, word_over(sentence.parse, end + 1))
        edits.append(sentence.replace(end + 1, end + 2, rest[0].upper()) if is_common else None)
    return edits


def _removal(sentence: Sentence, start: int, end: int) -> Edit | None:
    """The words and the space after them. If that space is a line break, the space before them goes."""
    wraps = sentence.span(end, end + 1).of(sentence.source) != " "
    if wraps and start and sentence.span(start - 1, start).of(sentence.source) == " ":
        return sentence.replace(start - 1, end, "")
    return sentence.replace(start, end + 1, "")


def takes_a_capital(parse: Parse, word: Word) -> bool:
    """Whether a word is surely no name in lower case. Many such names are in the dictionary: git, make, yarn."""
    after = word_at(parse, word.i + 1)
    if not (word.text.islower() and word.text.isalpha()):
        return False
    if word.lower in _NEVER_NAMES or (word.pos == "ADV" and word.lower.endswith("ly") and can_be(word.lower, "adv")):
        return True
    if word.tag == "VB":
        return can_be(word.lower, "verb") and (word.lower not in _PROGRAMS or after.tag in ("DT", "PRP", "PRP$", "JJ"))
    if word.tag == "NNS":  # The name "requests" takes a verb in the singular.
        return can_be(word.lemma, "noun") and word.lemma != word.lower and "VBZ" not in (word.head.tag, after.tag)
    return word.tag in ("VBG", "VBN") and verb_of(word.lower) is not None and after.tag not in ("VBZ", "MD")


def _article_repair(sentence: Sentence, start: int, following: str) -> Edits:
    article = _ARTICLE.search(sentence.text, max(start - 3, 0), start)
    if article is None:
        return ()
    word = _WORD.match(following)
    if word is None or not (word[0][1:].islower() and re.search("[aeiouy]", word[0])):
        return [None]  # The sound of a number, an acronym or code is unknown.
    right = article[0][0] + ("n" if _VOWEL_SOUND.match(word[0].lower()) else "")
    return () if right == article[0].rstrip() else [sentence.replace(article.start(), start - 1, right)]
