"""How one part of a passage governs another: as its condition, its cause, or the step before it.

The joining words and the punctuation decide, because a parse often hangs such a clause on the wrong verb.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from plainly.meaning.grammar.terms import Statement, Token

Relation = Literal["if", "when", "unless", "after", "before", "until", "because", "although", "while", "for"]

_CLAUSE_FOLLOWS = r"(?= (?:the|an?|it|they|you|we|this|there|no|\ufffc)(?!\w))"
_ASIDES = r"example|instance|addition|general|fact|practice|short|particular|contrast|other words|the other hand"
_OPENERS: dict[Relation, str] = {
    "although": r"even (?:if|when|though)|(?:al)?though|despite|in spite of",
    "if": r"(?<!as )(?<!check )(?<!see )(?<!know )if|provid(?:ed|ing) that|(?<=, )provided|(?:as|so) long as|"
    r"in the event|assuming|on condition|^should|(?:(?<=and, )|^)where",
    "when": r"when(?:ever)?|(?:each|every) time(?! [,.])",
    "unless": r"unless|except (?:when|if|where)",
    "after": r"(?:after|once|as soon as)(?! (?:that|this)\b(?! \w)| which\b)|"
    r"having(?= (?:first|already|been|\w+ed)\b)|(?<!the )following(?= (?:the|an?) )|^following|"
    r"(?<=but not )(?:until|before)",
    "before": r"(?:before|prior to|ahead of|followed by|by the time)(?! (?:that|this)\b(?! \w)| which\b)",
    "until": r"until(?! then)",
    "because": rf"because(?! of (?:this|that)\b)|due to|owing to|caused (?:\w+ )?by|(?:stem\w*|result(?:s|ed)) from|"
    rf"as a result of|(?:^|(?<=, ))(?:since|as){_CLAUSE_FOLLOWS}",
    "while": r"while",
    "for": rf"(?:^|(?<=and, ))(?:for|in|on)(?! (?:{_ASIDES}),)(?= [^,]+, )",
}
_OPENER = re.compile("|".join(rf"(\b(?:{pattern})(?= [\w\ufffc]))" for pattern in _OPENERS.values()))
_POINTS_BACK: dict[Relation, re.Pattern[str]] = {
    "after": re.compile(
        r"(?:^|(?<=, )|(?<=and )|(?<=; )|(?<=^we )|(?<=^it ))(?:only |shortly |soon )?"
        r"(?:then|next|subsequently|thereafter|(?:\w+ ){0,3}later|afterwards?|"
        r"(?:after|following) (?:that|this|which)|at which point|finally)\b"
    ),
    "because": re.compile(
        r"(?:^|(?<=, ))(?:so(?! that)|thus|therefore|as a result(?! of)|because of this|for this reason|"
        r"(?:this |which )?(?:caus(?:e[sd]|ing)|ma(?:de|kes|king)))\b|"
        r"\b(?:caus(?:e[sd])(?!(?: \w+)? by)|(?:led|leads?) to|result(?:s|ed) in)\b"
    ),
}
_BREAK = re.compile(
    r"[;:(—–]| --? |, (?:and|but|so|or|then|although|while|whereas|as|since|because|with)\b,?|"
    r"\b(?:and|that|example),|\b(?:e\.g|i\.e)\.,?"
)
_PAUSE = re.compile(r"(?<!example)(?<!instance),(?! (?:\S+ ){0,2}\S+, (?:and|or) )|[;:)—]|\.?$")
_TURN = re.compile(r"[;)]|, (?:but|although|while|whereas|since|because|after which|and (?:once|after|when|if))\b|$")


@dataclass(frozen=True, eq=False)
class Link:
    relation: Relation
    own: list[Token]  # The words of the condition, the cause or the other step.
    governed: list[Token]
    leads: bool = False  # It stands before what it governs.
    opener: str = ""  # Empty for a link that a word such as "then" makes with the text before it.

    @property
    def terms(self) -> list[Token]:
        return [token for token in self.own if token.is_term and not token.is_free]


def links_of(statement: Statement, previous: Statement | None) -> Iterator[Link]:
    text = statement.lower
    if text.endswith("?"):
        return
    for found in _OPENER.finditer(text):
        start = max((cut.end() for cut in _BREAK.finditer(text, 0, found.start())), default=0)
        end = _next(_PAUSE, text, found.end())
        if text.endswith("but not ", 0, found.start()):
            start, found_at = 0, found.start() - len("but not ")
        else:
            found_at = found.start()
        before = statement.between(start, found_at)
        leads = not any(token.word.pos in ("VERB", "AUX") for token in before)
        governed = before + statement.between(end, _next(_TURN, text, end + 1)) if leads else before
        if own := statement.between(found.start(), end):
            yield Link(list(_OPENERS)[(found.lastindex or 1) - 1], own, governed, leads, found[0])
    for relation, pattern in _POINTS_BACK.items():
        for found in pattern.finditer(text):
            earlier = statement.between(0, found.start())
            if previous and not any(token.is_term for token in earlier):
                # In "Before you connect it, clean it. Then ...", the next step follows only the second part.
                earlier = [one for one in previous.tokens if one.in_phrase[0].word.lower not in ("before", "until")]
            yield Link(relation, earlier, statement.between(found.end(), _next(_TURN, text, found.end())))


def _next(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.search(text, start)
    return found.start() if found else len(text)
