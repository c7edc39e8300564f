"""What the source denies stays denied, and what it states stays stated."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.inversion import is_inverted
from plainly.meaning.grammar.reading import Token
from plainly.oracle.language import Word
from plainly.oracle.language.lexicon import words

_PLAIN = words("not n't never no none neither nor nobody nothing nowhere cannot without unable impossible")
_IMPLIED = words("""
    unless avoid prevent fail refuse lack instead rather except stop forbid prohibit deny reject block disallow
    hardly non unnecessary optional miss missing absent skip ignore free barring little few
""")
# These deny only in some uses. They count where the other version has no such word.
_CAN_DENY = words("""
    drop remove refrain abstain discourage disable ban bar cease omit exclude suppress withhold neglect forget overlook
    lose withdraw retire discontinue deprecate bypass waive exempt immune outside beyond away off empty silent unknown
    unsure unclear doubt unlikely wrong broken obsolete irrelevant regardless independent alone scarcely barely
    negligible minimal rarely seldom
""")
# These say how much or how far, and they deny nothing.
_NOT_A_DENIAL = re.compile(
    r"(?:no|not) (?:be )?(?:\w+er|more|less) than|not (?:only|just)|no matter|"
    r"nothing (?:is )?(?:to )?(?:stop|prevent)\w* you|not (?:uncommon|unusual|unlike)|"
    r"(?:not|n't|never) (?:exceed|forget|hesitate)"
)
_STANDS_FOR_OTHERWISE = re.compile(r"\b(?:otherwise|or else|or (?:the|it|you|they)|failure to|failing)\b")
_STANDS_FOR_ONLY = re.compile(r"\b(?:only|until|before|must|require[sd]?)\b")
_KEEPS_FROM = re.compile(r"\b(?:(?:keep|kept|protect)\w* [^,;]*from (?:being )?|(?:recommend|advis)\w* against )$")
_CONTRAST = re.compile(r"\b(?:from .* to|replac\w+|instead|rather|over|opposed)\b")
_MAKES_AN_EXCEPTION = re.compile(r"\b(?:(?:this|that|it) (?:does|is) not (?:apply|happen|occur|true|do)|exception)\b")
_UNREAL_PAST = re.compile(r"(?:^had|\bif\b.{0,40} had)\b.{0,120}\b(?:would|could|might)(?: not|n't)? have\b")
_DENIES_BY_FORM = re.compile(r"(?:un|non)-?\w+(?:ed|ble)|\w{3,}(?<!regard)(?<!the)less")
_EXCEPTION = re.compile(r"\b(?:other|else|until|before|unless|without|except)\b")


def check(old: View, new: View) -> Iterator[Breach]:
    lost, added = (list(_unmatched_denials(view)) for view in (old, new))
    for view, tokens, change in ((old, lost, "lost the negation in"), (new, added, "added a negation in")):
        for token in tokens:
            # If the stretch has as many denials as before, only a denial that moved is a change.
            if (lost and added) or _has_fewer_denials(token, view):
                yield Breach("negation", f"The rewrite {change} {quoted(token.shown_phrase)}.")


def _unmatched_denials(view: View) -> Iterator[Token]:
    denials = filter(_denies, view.own.tokens)
    return (token for token in denials if _has_no_counterpart(token, view) and not is_inverted(token, view))


def _has_fewer_denials(cue: Token, view: View) -> bool:
    own, other = ([word for one in side for word in one.words if _is_a_cue(word)] for side in view.stretch(cue))
    return len(other) < len(own)


def is_negated(token: Token) -> bool:
    """By a generous reading, which also counts a word such as "avoid" and the clause above."""
    above = [token.of(word) for word in token.word.ancestors()][:1] if token.word.dep in ("conj", "xcomp") else []
    nearby = {near for start in (token, *above) for near in (*start.in_phrase, *start.in_clause)}
    nearby |= {token.of(token.clause.head)} if token.clause.dep in ("pcomp", "ccomp", "acl") else set()
    if token.word.pos == "VERB":
        nearby = {near for near in nearby if not _is_across_a_relative_clause(token, near)}
    is_kept_from = token.word.tag in ("VBG", "VBN") and _KEEPS_FROM.search(token.statement.lower, 0, token.word.start)
    return bool(is_kept_from) or any(near is not token and _is_a_cue(near.word) for near in nearby)


def _is_across_a_relative_clause(verb: Token, cue: Token) -> bool:
    """In "Users who paid cannot leave", the denial is not about "paid"."""
    return verb.clause.dep == "relcl" and cue.place > verb.place and cue.clause is not verb.clause


def is_denied(token: Token) -> bool:
    """By a strict reading: the denial stands before the word, in its own phrase."""
    earlier = [near for near in token.in_phrase if near.place < token.place]
    return any(_is_a_cue(near.word) for near in earlier if near.clause is token.clause or near in earlier[-3:])


def _is_a_cue(word: Word) -> bool:
    return word.lower in _PLAIN or word.lower in _IMPLIED or word.lemma in _IMPLIED


def _denies(token: Token) -> bool:
    word = token.word
    if token.is_free or _NOT_A_DENIAL.match(token.statement.lower, word.start):
        return False
    after = token.statement.words[word.i + 1 : word.i + 2]
    fails_to = word.lemma == "fail" and bool(after) and after[0].lower == "to"
    is_or_not = word.lower == "not" and token.statement.lower[: word.start].endswith(" or ")
    return (word.lower in _PLAIN or word.lower == "unless" or fails_to) and not is_or_not


def _has_no_counterpart(cue: Token, view: View) -> bool:
    following = [token for token in cue.in_phrase if token.place > cue.place and token.kind != "other"]
    if cue.word.lower == "unless":
        following = [token for token in following if token.word.pos in ("VERB", "ADJ")] or following
    if not following or _is_said_another_way(cue, view):
        return False
    denials = sum(_denies(token) for token in cue.in_phrase if token.word.lower not in ("nor", "neither"))
    target = next((one for one in following if one.is_term or (one.word.pos == "VERB" and view.partners(one))), None)
    if target and (matches := view.echoes(target)):
        if _is_denied_by_its_form(following, view) or _has_another_predicate(following, target, view):
            return False
        is_flipped = any(not view.back.partners(one) for token in following for one in view.opposites(token))
        # Two denials can cancel each other, but then the other version keeps neither.
        is_cancelled = denials > 1 and not any(sum(map(_denies, match.in_phrase)) == 1 for match in matches)
        return not is_cancelled and not is_flipped and not any(map(is_negated, matches))
    # The word is gone. A new word in its place can hold the denial: "does not remove" becomes "stays".
    nearby = [token for statement in view.around(cue) for token in statement.tokens]
    known = {token.key for token in view.own.tokens}
    return not any(token.word.lower in _PLAIN or (token.kind == "word" and token.key not in known) for token in nearby)


def _has_another_predicate(denied: list[Token], target: Token, view: View) -> bool:
    """A new predicate can hold the denial, as in "It does not include tests" and "Tests are left out"."""
    matches = view.echoes(target)
    is_verb_gone = denied[0].word.pos == "VERB" and not any(one.word.pos != "NOUN" for one in view.partners(denied[0]))
    predicates = (one for match in matches for one in match.in_phrase if one.word.pos in ("VERB", "ADJ"))
    return is_verb_gone and any(one.word.dep != "amod" and view.back.is_alone(one) for one in predicates)


def _is_denied_by_its_form(denied: list[Token], view: View) -> bool:
    """As in "is not changed" and "is unchanged"."""
    nearby = (token for statement in view.around(denied[0]) for token in statement.terms)
    return any(_DENIES_BY_FORM.fullmatch(one.word.lower) and one.word.lower not in view.own.lower for one in nearby)


def _is_said_another_way(cue: Token, view: View) -> bool:
    if cue.in_phrase[0].word.lower == "if" and _STANDS_FOR_OTHERWISE.search(view.other.lower):
        return True
    facing = " ".join(statement.lower for statement in view.around(cue))
    if cue.word.lower in ("no", "without") and re.search(r"\b(?:no|without)\b", facing):
        return True
    if cue.word.lower == "unless" and re.search(r"\b(?:if not|otherwise)\b", view.other.lower):
        return True
    if "unless" in (cue.statement.lower + facing) and _MAKES_AN_EXCEPTION.search(cue.statement.lower + " " + facing):
        return True
    if _has_a_denying_word(cue, view) or (not view.is_source and _UNREAL_PAST.search(facing)):
        return True
    if " until " in cue.statement.lower[cue.word.start :] and not re.search(r"\b(?:until|before|prior)\b", facing):
        return True  # "It does not ship until Monday" is "It ships on Monday".
    is_second_denial = any(word.lower in _PLAIN for word in cue.statement.words if word is not cue.word)
    if cue.word.lower == "unless" and is_second_denial and "only" in facing:
        return True
    if cue.in_phrase[0].text == "," and cue is cue.in_phrase[1] and _CONTRAST.search(facing):
        return True
    return bool(_EXCEPTION.search(cue.statement.lower, cue.word.start) and _STANDS_FOR_ONLY.search(facing))


def _has_a_denying_word(cue: Token, view: View) -> bool:
    """As in "Support is dropped" and "It does not support"."""
    phrases = (match.in_phrase for token in cue.in_phrase if token.is_term for match in view.counterparts(token))
    return any(
        token.word.lemma in _CAN_DENY and token.word.lower not in view.own.lower and not view.back.counterparts(token)
        for phrase in phrases
        for token in phrase
    )
