import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.lexicon import words
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_TWICE = re.compile(r"(?<![\w'./:-])([A-Za-z][a-z]*) (?=((?i:\1))(?![\w'/(=-]|\.\w))")
# Good English can have each of these twice: "that that", "had had", "very very", "log in in a browser".
_CAN_REPEAT = words("""
    that had do very really so many much far long no bla blah ha bye yada etc well there now again on out up off
    foo bar test template hello knock win tick
""")
_LONGEST_SMALL_WORD = 4
_PARTICLES = words("in over by to")
_TAKES_A_PARTICLE = re.compile(
    r"\b(?:log|sign|opt|plug|check|buil|pass|fill|turn|swapp|pull|take|refer|listen)\w* (?:it |them )?$", re.I
)
_CLEFT = re.compile(r"\b(?:what|all|thing|whatever|where|how)\b[^,.]*$", re.IGNORECASE)


@rule("repeated-word", Sentence, levels="WWWWE", fixes="unsafe", trigger=_TWICE.search)
def repeated_word(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not write a word twice in a row.

    An edit often leaves the word behind, and at a line break nobody sees it. The fix is unsafe, because one of the two
    can stand for another word.

    Bad: Copy the the file to the host.
    Good: Copy the file to the host.
    """
    text = sentence.text
    for match in _TWICE.finditer(text):
        word, start, end = match[2], match.start(), match.end(2)
        before = text[max(start - 60, 0) : start]
        # A capital letter marks a name, as in "the Go go command", and markup sets one of the two off as a term.
        is_name = not word.islower() or (start > 0 and match[1] != word) or sentence.has_markup(start, end)
        is_grammar = (word in _PARTICLES and _TAKES_A_PARTICLE.search(before)) or (
            word == "is" and _CLEFT.search(before)
        )
        # Each line of a comment can be a note of its own, with no full stop.
        is_two_notes = sentence.block.home != "page" and _wraps(sentence, match) and len(word) > _LONGEST_SMALL_WORD
        if not (is_name or is_two_notes or is_grammar or word in _CAN_REPEAT or (len(word) == 1 and word != "a")):
            message = f'"{word}" stands twice. Delete one, or correct it.'
            yield Problem(sentence.span(start, end), message, unsafe=partial(_removal, sentence, match))


def _wraps(sentence: Sentence, match: re.Match[str]) -> bool:
    return sentence.span(match.end(1), match.end()).of(sentence.source) != " "


def _removal(sentence: Sentence, match: re.Match[str]) -> Edits:
    """A line break between the two stays."""
    end = match.end(2)
    if _wraps(sentence, match) and sentence.text.startswith(" ", end):
        return [sentence.replace(match.end(), end + 1, "")]
    return [sentence.replace(match.end(1), end, "")]
