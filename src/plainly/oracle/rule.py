"""How a rule is declared. Its docstring feeds `plainly explain`, the rule reference, the prompts and a test."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from plainly.oracle.document import Document, Paragraph
from plainly.oracle.finding import Edit, Fix
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.oracle.wordlists import WordList
from plainly.settings import Level, Profile, Settings, Severity
from plainly.settings.prose import Part

Edits = Sequence[Edit | None]
"""The edits of one fix. A None, from `Sentence.replace`, withdraws the fix."""

Unit = TypeVar("Unit", Sentence, Paragraph, Document)
REACH = 100  # How many characters of the source a rule for sentences or paragraphs can read on each side of its block.
_LEVELS: dict[str, Level] = {"E": "error", "W": "warning", "-": "off"}


class Rewording(NamedTuple):
    """Exact words for a small model, which copies a sentence when it gets only a general rule.

    It comes from the parse, and it is less sure than an unsafe fix. So it never goes into a text by itself: a writer
    takes it or mends it. A rule gives none for a change that its fix withholds to keep the meaning.
    """

    span: Span
    old: str
    new: str


Hinter = Callable[[], Iterable[Rewording]]


class Problem(NamedTuple):
    span: Span
    message: str  # What to do, in words that a person and a model can act on.
    safe: Edits = ()
    unsafe: Callable[[], Edits] | None = None  # Lazy, because a plain lint does not need the cost of inflection.
    hint: Hinter | None = None  # For a finding that has no fix.
    wanted: tuple[str, ...] = ()  # For a rule of the team.
    asks_removal: bool = False
    conflict: str = ""  # See `Finding`.
    is_minor: bool = False  # Many editors let it stand, so the profile `plain` only warns.
    is_never_wanted: bool = False  # It blocks there also if it is the only habit of a long page.

    def fix(self, *, unsafe: bool) -> Fix | None:
        offered = self.safe or (self.unsafe() if unsafe and self.unsafe else ())
        edits = tuple(edit for edit in offered if edit is not None)
        return Fix(edits, safe=bool(self.safe)) if edits and len(edits) == len(offered) else None


class LimitText(NamedTuple):
    """How a prompt gives the limit that the settings put on a rule."""

    statement: str  # For the full rules, where an example follows.
    instruction: str  # For the card, which has one line for each rule.


@dataclass(frozen=True)
class Rule:
    id: str
    unit: type
    check: Callable[[Any, Settings], Iterable[Problem]]
    levels: dict[Profile, Level]
    summary: str
    reason: str
    bad: str
    good: str
    aliases: tuple[str, ...] = ()
    fixes: Literal["safe", "unsafe", "both"] | None = None
    trigger: Callable[[str], object] | None = None
    parses: bool = False
    word_list: bool = False
    phrases: WordList | None = None
    whole_text: bool = False
    needs_paragraph: bool = False
    reads_far: bool = False
    checks_directives: bool = False
    limit: Callable[[Settings], LimitText] | None = None
    is_habit: bool = False
    is_teams: bool = False
    parts: tuple[Part, ...] | None = None
    needs: Callable[[Settings], object] | None = None

    def level(self, settings: Settings) -> Level:
        if self.needs and not self.needs(settings):
            return "off"
        return settings.rules.get(self.id, self.levels[settings.profile])


class Raised(NamedTuple):
    rule: Rule
    severity: Severity
    problem: Problem


def rule(
    rule_id: str,
    unit: type[Unit],
    *,
    levels: str,
    aliases: tuple[str, ...] = (),
    fixes: Literal["safe", "unsafe", "both"] | None = None,
    trigger: Callable[[str], object] | None = None,
    parses: bool = False,
    word_list: bool = False,
    phrases: WordList | None = None,
    whole_text: bool = False,
    needs_paragraph: bool = False,
    reads_far: bool = False,
    checks_directives: bool = False,
    limit: Callable[[Settings], LimitText] | None = None,
    is_habit: bool = False,
    is_teams: bool = False,
    parts: tuple[Part, ...] | None = None,
    needs: Callable[[Settings], object] | None = None,
) -> Callable[[Callable[[Unit, Settings], Iterable[Problem]]], Rule]:
    """Declare a check of each sentence, each paragraph or the whole document.

    The docstring of the check has a summary line, the reason, and last a `Bad:` and a `Good:` example.

    - `levels` has E, W or - for the profiles docs, chat, peer-eng, ste and plain, such as "EW-E-".
    - `trigger` is a cheap test of the text of a sentence. The check sees only the sentences that pass it.
    - `parses` says that the check reads `Sentence.parse`, so the engine parses those sentences in one batch.
    - `word_list` rules give one finding for one stretch of text, and the glossary is exempt from them.
    - `phrases` is the list that `words.lists` changes. It implies `word_list`.
    - `whole_text` findings belong to no passage.
    - `needs_paragraph` says that no change inside one sentence is a repair, so each writer sees the whole paragraph.
    - `reads_far` says that it reads the source beyond `REACH`. So it runs again after each edit of the text.
    - `checks_directives` rules do not judge prose. No prompt lists them, and each finding is a fault of its own.
    - `limit` tells a model the number or the words that the settings give the rule.
    - `is_habit` rules block in the profile `plain` only where a text has their findings often.
    - `is_teams` rules carry out the team's own style. They report also in labels and link targets.
    - `parts` says where such a rule reads, whatever the `check` settings say.
    - `needs` gives the setting without which the rule is off.
    """

    def declare(check: Callable[[Unit, Settings], Iterable[Problem]]) -> Rule:
        text, bad, good = re.split(r"^(?:Bad|Good):\s", inspect.getdoc(check) or "", flags=re.MULTILINE)
        summary, reason = text.split("\n\n", 1)
        return Rule(
            id=rule_id,
            unit=unit,
            check=check,
            levels=dict(zip(get_args(Profile), (_LEVELS[letter] for letter in levels), strict=True)),
            aliases=aliases,
            fixes=fixes,
            trigger=trigger,
            parses=parses,
            word_list=word_list or phrases is not None,
            phrases=phrases,
            whole_text=whole_text,
            needs_paragraph=needs_paragraph,
            reads_far=reads_far,
            checks_directives=checks_directives,
            limit=limit,
            is_habit=is_habit,
            is_teams=is_teams,
            parts=parts,
            needs=needs,
            summary=summary,
            reason=" ".join(reason.split()),
            bad=bad.strip(),
            good=good.strip(),
        )

    return declare
