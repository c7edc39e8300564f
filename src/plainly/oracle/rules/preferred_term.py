import re
from collections.abc import Iterator
from functools import lru_cache

from plainly.oracle.rule import LimitText, Problem, rule
from plainly.oracle.rules._wording import exact_replacement
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet
from plainly.settings import Settings

_MOST_TERMS_IN_A_PROMPT = 40
_MAKES_AN_ADJECTIVE = r"(?:\w{2,}ed|native|specific|like|only|aware|style|friendly|compatible|free|side)\b"


def _terms_text(settings: Settings) -> LimitText:
    terms = [f'"{right}" for "{wrong}"' for wrong, right in settings.words.terms.items() if wrong != right]
    text = f"Write {', '.join(terms[:_MOST_TERMS_IN_A_PROMPT])}."
    return LimitText(text, text)


@rule(
    "preferred-term",
    Sentence,
    levels="EEEEE",
    aliases=("terms",),
    fixes="safe",
    limit=_terms_text,
    is_teams=True,
    parts=("prose", "headings", "tables"),
    needs=lambda settings: settings.words.terms,
)
def preferred_term(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Spell each term as the project does.

    A reader who sees two names looks for two things. The terms come from `words.terms`, and the rule is off without
    them. It matches whole words in their exact case, also in headings and tables.

    Bad: The code is on Github.
    Good: The code is on GitHub.
    """
    terms, text = settings.words.terms, sentence.text
    matches = list(_any_of(tuple(terms)).finditer(text)) if terms else []
    if not matches:
        return
    # With `Node = "Node.js"`, the right spelling holds the wrong one.
    correct = SpanSet(Span(*match.span()) for match in _any_of(tuple(terms.values())).finditer(text))
    for match in matches:
        (start, end), right = match.span(), terms[match[0]]
        needs_its_capital = start == 0 or sentence.block.role == "heading"
        if correct.contains(Span(start, end)) or (needs_its_capital and match[0] == right[0].upper() + right[1:]):
            continue
        fix = exact_replacement(sentence, start, end, right)
        yield Problem(sentence.span(start, end), f'Write "{right}", not "{match[0]}".', safe=fix, wanted=(right,))


@lru_cache(maxsize=16)
def _any_of(terms: tuple[str, ...]) -> re.Pattern[str]:
    """Not inside a longer name, such as "@Github", "Github.io" or "k8s-prod"."""
    choices = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.compile(rf"(?<![\w@#$\\])(?<!\w[.-])(?:{choices})(?!\w|\.\w|-(?!{_MAKES_AN_ADJECTIVE})\w)")
