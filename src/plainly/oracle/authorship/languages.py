"""Finds the blocks that are not English."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePath
from typing import Literal

import pycld2

from plainly.oracle.format import Format
from plainly.oracle.language.lexicon import words
from plainly.oracle.literals import QUOTATION
from plainly.oracle.markup.front_matter import front_matter_of
from plainly.oracle.memo import remembered
from plainly.oracle.outline import Block
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet

_Verdict = Literal["english", "other", "unsure"]

# None of these is a common word in another language, as "a", "is", "on" and "was" are.
_ONLY_ENGLISH = words("""
    the and with this that these those you your not from if it its they their there which when what where how can
    cannot should would could must does been were than then but only each into about because our any some very
""")
_MOSTLY_ENGLISH = words("we is are to of for will an be has have by at use")
_OPENS_AN_ENGLISH_STEP = words("add build click copy create delete deploy enable install push run select wait")
_WORD = re.compile(r"(?<![\w@])[^\W\d_]+(?:'[^\W\d_]+)?")
_CONTRACTION_ENDINGS = ("n't", "'ll", "'re", "'ve")
_WORDS_FOR_EACH_SIGN = 6
# With fewer words, the detector takes a name for a sign of another language.
_FEWEST_WORDS, _WORDS_FOR_A_GUESS = 4, 5
_SAMPLE_CHARACTERS = 2000

_CODE = r"(?P<code>[a-zA-Z]{2,3})(?:[-_][a-zA-Z]{2,4})?"
_IN_NAME = re.compile(rf"[._]{_CODE}$")
_IN_FRONT_MATTER = re.compile(rf"^(?:lang|language|locale) *[:=] *[\"']?{_CODE}[\"']? *$", re.MULTILINE)
_TAG = re.compile(r"<(/?)(html|body|main|article|section|aside|div|p|ul|ol|li|dd|td|blockquote|span|i|em)\b([^<>]*+)>")
_IN_TAG = re.compile(rf"(?<![\w-])lang=[\"']?{_CODE}\b")


def other_languages(source: str, path: str, file_format: Format, blocks: Sequence[Block]) -> list[Block]:
    """Text that is too short to tell is English, unless its page or its element is in another language."""
    verdicts = [_verdict(block.prose.text) for block in blocks]
    is_page_other = verdicts.count("other") > verdicts.count("english") or _page_says_other(source, path)
    elements = elements_in_other_languages(source, file_format)
    return [
        block
        for block, verdict in zip(blocks, verdicts, strict=True)
        if verdict == "other" or (verdict == "unsure" and (is_page_other or elements.contains(block.span)))
    ]


def is_surely_english(text: str) -> bool:
    """For a fix of a word that another language has too. The detector alone is not sure enough for that."""
    return not (_ONLY_ENGLISH | _MOSTLY_ENGLISH).isdisjoint(map(str.lower, _words_of(text)))


def elements_in_other_languages(source: str, file_format: Format, *, inline: bool = False) -> SpanSet:
    """The HTML elements with a `lang` that is not English."""
    has_elements = file_format.html != "none" and "lang=" in source
    found = _elements(source, runs_to_the_end=file_format.html == "whole") if has_elements else ()
    return SpanSet(span for name, span in found if not inline or name in ("span", "i", "em"))


def _elements(source: str, *, runs_to_the_end: bool) -> Iterator[tuple[str, Span]]:
    unclosed: dict[str, list[int | None]] = {}
    for tag in _TAG.finditer(source):
        starts = unclosed.setdefault(tag[2], [])
        if not tag[1]:
            starts.append(tag.start() if _is_other(_IN_TAG.search(tag[3])) else None)
        elif starts and (start := starts.pop()) is not None:
            yield tag[2], Span(start, tag.end())
    if runs_to_the_end:
        yield from (("html", Span(start, len(source))) for start in unclosed.get("html", ()) if start is not None)


def _page_says_other(source: str, path: str) -> bool:
    return _is_other(_IN_FRONT_MATTER.search(front_matter_of(source)) or _IN_NAME.search(PurePath(path).stem))


def _is_other(declared: re.Match[str] | None) -> bool:
    return declared is not None and declared["code"].lower() in _other_codes()


@cache
def _other_codes() -> frozenset[str]:
    # A file named "api.ts.md" or "setup.ml.txt" is about a programming language.
    return frozenset(code for _, code in pycld2.LANGUAGES) - words("en ts ml cc ps rm so to as an am my or") | {"he"}


@remembered
def _verdict(text: str) -> _Verdict:
    found = _words_of(text)
    signs = sum(word in _ONLY_ENGLISH or word.endswith(_CONTRACTION_ENDINGS) for word in map(str.lower, found))
    if signs and signs * _WORDS_FOR_EACH_SIGN >= len(found):
        return "english"
    is_ascii, is_names = all(map(str.isascii, found)), all(word[0].isupper() for word in found)
    if is_names or (is_ascii and len(found) < _FEWEST_WORDS):
        return "unsure"
    if is_ascii and found[0].lower() in _OPENS_AN_ENGLISH_STEP and len(found) <= _WORDS_FOR_EACH_SIGN:
        return "english"  # The detector takes the names in "Install Github on Linux" for another language.
    hints = len(_MOSTLY_ENGLISH.intersection(map(str.lower, found)))
    if is_ascii and hints > 1 and (signs + hints) * _WORDS_FOR_EACH_SIGN >= 2 * len(found):
        return "english"
    code = _detected(found, guess=not (signs or hints) and (len(found) >= _WORDS_FOR_A_GUESS or not is_ascii))
    if code == "un":
        return "english" if signs else "unsure"
    return "english" if code == "en" else "other"


def _words_of(text: str) -> list[str]:
    """Without quotations. An acronym or a name such as "GitHub" belongs to no language."""
    found = _WORD.findall(QUOTATION.sub(" ", text[:_SAMPLE_CHARACTERS]))
    return [word for word in found if not (word.isascii() and word[1:] != word[1:].lower())]


def _detected(found: list[str], *, guess: bool) -> str:
    """The code of the language, or "un" if it is unknown."""
    _, _, ((_, code, *_), *_) = pycld2.detect(" ".join(found), isPlainText=True, bestEffort=guess)
    return str(code)
