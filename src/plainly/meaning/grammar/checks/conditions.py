"""A condition stays a condition, on the same side of its sentence, and "unless" does not become "if"."""

import re
from collections.abc import Iterator
from itertools import takewhile

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.checks.negation import is_denied
from plainly.meaning.grammar.reading import Statement, Token, shown

_FIRM = re.compile(
    r"(?<!even )(?<!as )(?<!check )(?<!see )(?<!for )"
    r"\b(?:if|unless|provided that|as long as|in the event|assuming)\b|^should \w"
)
_ANY = re.compile(
    r"\b(?:if|unless|when|whenever|once|until|after|before|provided|as long as|as soon as|in the event|assuming|"
    r"whether|cases?|situations?|otherwise|or else|except|where|while|during|only|without|conditions?|"
    r"depends?|optional(?:ly)?|should)\b|^(?:for|to|with|on|in) |\bwith an? "
)
_SUBORDINATE = re.compile(r"(?:if|unless|when|while|although|though|whereas)\b")
_WAIVER = re.compile(r"\b(?:even (?:if|when|without)|whether or not|regardless|no matter)\b")
_CONCEDES = re.compile(
    r"\b(?:even|whether|regardless|matter|irrespective|despite|spite|(?:al)?though|still|anyway|either|any|\w+ever)\b"
)
_IMPLIES = re.compile(r"\b(?:would|could|can|may|might|will|any\w*|that|which|who|by|for|to|with|\w+ing)\b|'[ds]\b")


def check(old: View, new: View) -> Iterator[Breach]:
    in_new_conditions = {token for condition in _conditions(new) for token in condition}
    for condition in _conditions(old):
        terms = [token for token in condition if token.is_term and not token.is_free]
        facing = old.facing(terms) or old.around(condition[0])
        if (
            terms
            and not any(_ANY.search(one.lower) for one in _with_neighbours(facing, old))
            and not _is_relative(terms, old)
            and not _is_now_a_requirement(condition, facing)
        ):
            yield Breach("condition", f"The rewrite lost the condition {shown(condition)}.")
        elif _changed_sides(condition, in_new_conditions, old):
            yield Breach("condition", f"The rewrite makes {shown(condition)} the result, but it is the condition.")
        elif _is_now_a_cause(terms, old):
            yield Breach("condition", f"The rewrite states the condition {shown(condition)} as a fact.")
    for condition in _conditions(new):
        terms = [token for token in condition if token.is_term]
        source = " ".join(statement.lower for statement in new.around(condition[0]))
        is_new = len(terms) > 1 and all(map(new.is_alone, terms))
        if terms and not _ANY.search(source) and (is_new or not _IMPLIES.search(source)):
            yield Breach("condition", f"The rewrite added the condition {shown(condition)}.")
    if (waiver := _WAIVER.search(new.own.lower)) and _ANY.search(old.own.lower) and not _CONCEDES.search(old.own.lower):
        yield Breach("condition", f'The rewrite added "{waiver[0]}", which cancels a condition.')
    yield from _lost_waivers(old)
    yield from _cut_clauses(old, new)
    yield from _moved_conditions(old)
    for view in (old, new):
        for condition in _conditions(view):
            if condition[0].word.lower == "unless" and _is_if_in_the_other(condition, view):
                was, now = ("unless", "if") if view.is_source else ("if", "unless")
                yield Breach("condition", f'The rewrite changed "{was}" to "{now}" at {shown(condition[1:])}.')


def _cut_clauses(old: View, new: View) -> Iterator[Breach]:
    if not any(map(_has_no_main_clause, old.own.statements)):
        for statement in filter(_has_no_main_clause, new.own.statements):
            yield Breach("condition", f"The rewrite cuts {shown(statement.tokens[:6])} off from its main clause.")


def _moved_conditions(old: View) -> Iterator[Breach]:
    """As from "A, so B if C" to "If C, A. B"."""
    for opener in old.own.tokens:
        if opener.word.lower not in ("if", "when", "unless") or not opener.word.i:
            continue
        before = opener.statement.tokens[opener.word.i - 1].in_phrase
        earlier = opener.statement.tokens[: before[0].word.i]
        homes, owners, others = (
            {match.statement for token in tokens if token.is_term for match in old.partners(token)}
            for tokens in (opener.in_phrase, before, earlier)
        )
        has_own_clause = before[0].word.lower in ("so", "but") and len(before) > 2
        leads_others = len(homes) == 1 and any(_SUBORDINATE.match(home.lower) for home in (homes & others) - owners)
        if has_own_clause and leads_others:
            yield Breach("condition", f"The rewrite takes {shown(opener.in_phrase)} away from {shown(before[1:])}.")


def _has_no_main_clause(statement: Statement) -> bool:
    """As in "While the job runs." A lead-in ends with a colon, and its list is its main clause."""
    if not _SUBORDINATE.match(statement.lower) or not statement.text.endswith(".") or statement.instructions:
        return False
    first = statement.words[0]
    later = takewhile(lambda word: word.text != ",", reversed(statement.words))
    # In such a parse, the verb of a main clause often has the tag of a noun.
    ends_with_a_clause = "," in statement.text and any(word.pos in ("VERB", "AUX", "NOUN") for word in later)
    return first.head.dep == "ROOT" and not ends_with_a_clause


def _lost_waivers(old: View) -> Iterator[Breach]:
    """An "even if" does not become an "unless" or an "only if"."""
    if _WAIVER.search(old.other.lower):
        return
    for token in old.own.tokens:
        if token.word.lower != "even" or not _WAIVER.match(token.statement.lower, token.word.start):
            continue
        case = token.statement.tokens[token.word.i + 1].in_phrase
        matches = {match for one in case if one.is_term for match in old.partners(one)}
        for other in _conditions(old.back):
            is_limit = other[0].word.lower == "unless" or other[0].statement.lower.endswith(
                "only ", 0, other[0].word.start
            )
            if is_limit and matches and matches <= set(other):
                yield Breach("condition", f'The rewrite lost "even" in {shown([token, *case])}.')


def _conditions(view: View) -> Iterator[list[Token]]:
    """The words from each "if" to the end of its clause."""
    for statement in view.own.statements:
        for cue in _FIRM.finditer(statement.lower):
            rest = [token for token in statement.tokens if token.word.start >= cue.start()]
            end = next((index for index, token in enumerate(rest) if token.word.text in ",;:()—"), len(rest))
            if end and not rest[0].is_free and not statement.text.endswith("?"):
                yield rest[:end]


def _with_neighbours(facing: list[Statement], view: View) -> list[Statement]:
    """A condition can lead into a list, and "In that case" can follow it."""
    lead_ins = [one for one in view.other.statements if one.text.endswith(":") and any(item.marker for item in facing)]
    following = [one for last in facing[-1:] for one in view.other.statements[last.index + 1 : last.index + 2]]
    return [
        *facing,
        *lead_ins,
        *(one for one in following if re.match(r"(?:if so|in th\w+ case|otherwise)", one.lower)),
    ]


def _is_relative(terms: list[Token], view: View) -> bool:
    """The sentence "If a job fails, it stops" can become "A job that fails stops"."""
    matches = [match for token in terms if token.word.pos in ("VERB", "ADJ") for match in view.counterparts(token)]
    return any(
        match.clause.dep in ("relcl", "acl", "csubj")
        or match.word.dep in ("amod", "nsubj", "compound")
        or any(_opens_a_relative_clause(one) for one in match.in_phrase if one.place < match.place)
        for match in matches
    )


def _is_now_a_cause(terms: list[Token], view: View) -> bool:
    openers = {match.in_phrase[0].word.lower for token in terms for match in view.counterparts(token)}
    return bool(openers) and openers <= {"because", "since"}


def _changed_sides(condition: list[Token], new_conditions: set[Token], old: View) -> bool:
    def share_in_condition(tokens: list[Token]) -> float:
        matches = [found for token in tokens if token.is_term and (found := old.counterparts(token))]
        inside = sum(all(match in new_conditions for match in found) for found in matches)
        return inside / len(matches) if len(matches) > 1 else 0.5

    tokens = condition[0].statement.tokens
    result = tokens[: condition[0].word.i] + tokens[condition[-1].word.i + 1 :]
    return share_in_condition(condition) < 0.3 and share_in_condition(result) > 0.7


def _is_now_a_requirement(condition: list[Token], facing: list[Statement]) -> bool:
    """A proviso such as "provided that it is valid" can become "It must be valid"."""
    is_proviso = condition[0].word.lower in ("provided", "as", "assuming")
    return is_proviso and any(re.search(r"\b(?:must|needs?|requires?)\b", one.lower) for one in facing)


def _is_if_in_the_other(exception: list[Token], view: View) -> bool:
    """The other version has the same case after an "if", and the same result."""
    case = [token for token in exception[1:] if token.is_term]
    verbs = [token for token in case if token.word.pos in ("VERB", "ADJ")] or case
    result = exception[0].of(exception[0].clause.head)
    for other in _conditions(view.back):
        if other[0].word.lower != "if" or re.search(r"\bonly\b", other[0].statement.lower):
            continue
        is_same_case = verbs and all(set(view.counterparts(verb)) & set(other) for verb in verbs)
        if not is_same_case or _denials(exception) != _denials(other) or any(map(view.opposites, case)):
            continue
        outcomes = [one for one in view.partners(result) if one.statement is other[0].statement and one not in other]
        if result not in exception and any(is_denied(one) == is_denied(result) for one in outcomes):
            return True
    return False


def _denials(tokens: list[Token]) -> int:
    return sum(token.word.lower in ("not", "n't", "no", "never", "cannot", "without") for token in tokens)


def _opens_a_relative_clause(token: Token) -> bool:
    word = token.word
    return word.lower in ("that", "who") and word.i > 0 and token.statement.words[word.i - 1].pos == "NOUN"
