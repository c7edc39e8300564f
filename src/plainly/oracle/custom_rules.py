"""Makes a rule from a pattern in the settings. A cloned repository can write it, so it runs on RE2, in linear time."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Any, get_args

from plainly.errors import PlainlyError
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import LimitText, Problem, Rule
from plainly.oracle.rules._wording import as_opener, exact_replacement
from plainly.oracle.sentence import Sentence
from plainly.settings import Profile, Settings
from plainly.settings.prose import CustomRule

_GROUP = re.compile(r"\\(\d)")
_CODE = re.compile(r"`+[^`]+`+")
_NEEDS_BACKTRACKING = re.compile(r"\(\?<?[=!]|\\[1-9]")
_LONGEST_SHOWN = 200
# The time for one search grows with the text times the size of the compiled pattern, so both have a bound.
_LARGEST_PROGRAM = 20_000
_MOST_MATCHES_IN_A_SENTENCE = 20


@lru_cache(maxsize=1024)
def rule_from(custom: CustomRule) -> Rule:
    shown = custom.pattern if len(custom.pattern) <= _LONGEST_SHOWN else f"{custom.pattern[:_LONGEST_SHOWN]} ..."
    statement = f"Write nothing that matches the pattern `{shown}`."
    return Rule(
        id=custom.id,
        unit=Sentence,
        check=partial(_problems, custom),
        levels=dict.fromkeys(get_args(Profile), custom.level),
        summary=" ".join(custom.message.split()),
        reason=" ".join(custom.why.split()),
        bad=custom.bad.strip(),
        good=custom.good.strip(),
        fixes=None if custom.replace is None else "safe" if custom.safe else "unsafe",
        limit=lambda _: LimitText(statement, statement),
        is_teams=True,
        parts=custom.parts,
    )


def check_pattern(custom: CustomRule) -> None:
    pattern, name = _compiled(custom.pattern), f"the pattern '{custom.pattern[:80]}'"
    if pattern.programsize > _LARGEST_PROGRAM:
        raise PlainlyError(f"{name} is too large. Use smaller counts in its repeats, or several rules.")
    if pattern.search(""):
        raise PlainlyError(f"{name} matches an empty text, so it points to no words.")
    if "\b" in custom.pattern:
        raise PlainlyError(f"{name} has a backspace. Put it in single quotes, so that TOML keeps each backslash.")
    if any(int(number) > pattern.groups for number in _GROUP.findall(custom.replace or "")):
        raise PlainlyError(f'"replace" names a group that {name} does not have.')
    if pattern.groups and re.search(r"\$\{?\d|\\g<", custom.replace or ""):
        raise PlainlyError('"replace" names a group as \\1, in single quotes.')


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        # Rules see composed accents and straight apostrophes.
        return re2.compile(unicodedata.normalize("NFC", pattern).replace("’", "'"), options)
    except (re2.error, UnicodeEncodeError) as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
        hint = " RE2 has no lookaround and no backreference." if _NEEDS_BACKTRACKING.search(pattern) else ""
        raise PlainlyError(f"the pattern '{pattern[:80]}' is not valid: {str(cause)[:120]}.{hint}") from error


def _problems(custom: CustomRule, sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    pattern, message = _compiled(custom.pattern), " ".join(custom.message.split())
    matches = (match for match in pattern.finditer(sentence.text) if match[0].strip(f" {ATOM}"))
    for match in islice(matches, _MOST_MATCHES_IN_A_SENTENCE):
        start, end = match.span()
        if custom.replace is None:
            yield Problem(sentence.span(start, end), message)
            continue
        new = as_opener(sentence, start, end, _expanded(custom.replace, match))
        if new == match[0]:
            continue
        wanted = (new,) if new.strip() and ATOM not in new else ()
        problem = Problem(sentence.span(start, end), message, wanted=wanted, asks_removal=not new)
        # A replacement that the pattern matches in part, as "Node" does "Node.js", grows in each round of fixes.
        if all(_expanded(custom.replace, again) == again[0] for again in pattern.finditer(_CODE.sub(ATOM, new))):
            fix = partial(exact_replacement, sentence, start, end, new)
            problem = problem._replace(safe=fix()) if custom.safe else problem._replace(unsafe=fix)
        yield problem


def _expanded(template: str, match: Any) -> str:
    return _GROUP.sub(lambda group: match[int(group[1])] or "", template)
