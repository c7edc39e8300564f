"""A requirement stays a requirement, a choice stays a choice, and a doubt stays a doubt."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Token
from plainly.oracle.language import Word

Force = Literal["a requirement", "an instruction", "advice", "an option", "a doubt", "a fact"]

_CUES: dict[Force, str] = {
    "an option": r"(?:should ?)?(?:not|n't|no longer) (?:\w+ly )?(?:have to|need|required|necessary|mandatory)|"
    r"no (?:need|requirement)|"
    r"(?:may )?optional(?:ly)?|"
    r"(?:fine|okay|ok|acceptable) to|feel free|free to|welcome to|"
    r"(?:allowed|permitted|able|possible) to|can(?!not|'t| no longer| never)|"
    r"(?:no(?:thing|ne|body)?) (?:[\w\ufffc-]+ ){0,4}(?:ha(?:ve|s) to|needs?|(?:is|are) (?:required|needed|necessary))",
    "advice": r"should(?:n't)?|ought|recommend\w*|advis\w+|suggest\w*|encouraged|best to|better|good idea|"
    r"(?:^|(?<=, )|(?<=please ))consider|ideally|prefer(?!ence)\w*|(?:might|may) want",
    "a requirement": r"must(?:n't)?|shall|ha(?:ve|s|d) to|need(?:s|ed)?|requir\w+|necessary|mandatory|make sure|"
    r"be sure|essential|(?:not|n't|never|longer) (?:(?:be|been|yet|\w+ly) )?(?:allowed|permitted|able|possible)|"
    r"forbidden|prohibited|"
    r"can(?:not|'t| no longer| never)|no(?:body|thing|ne| [\w-]+) (?:that (?:\w+ ){1,2})?(?:can|may)|no way",
    "a doubt": r"may|might|could|possibl[ey]|perhaps|maybe|probably|likely|potentially",
}
_LEAVES_THE_CHOICE = re.compile(r"\bif you(?:'d| would)? (?:want|like|prefer|wish)\b(?! \w)")
_CUE = re.compile("|".join(rf"((?:\b|(?=n't))(?:{pattern})\b)" for pattern in _CUES.values()))
_ALLOWS_DOUBT = re.compile(
    r"\b(?:can|may|might|could|possib|perhaps|maybe|probab|likely|potential|sometimes|risk\b|chance)"
)
_OFFERS = re.compile(
    r"\b(?:if (?:you (?:want|like|prefer|wish|need)|necessary|needed)|^to \w+|, to \w+|by \w+ing)|^(?:to|for) "
)
_NEXT_STEP = re.compile(
    r"\b(?:(?:can|may) (?:then|now|finally)|(?:then|once|after|afterwards?|when|point)\b.{0,120}\b(?:can|may))\b"
)
_NEED_AS_A_CASE = re.compile(
    r"\b(?:if|when|whenever|in case|that|who)\b[^,;]{0,80}\b(?:needs?|needed|ha(?:ve|s) to|ought)\b"
)
_FIRM_SHOULD = re.compile(r"\bshould (?:be \w+ )?(?:never|always|only|immediately)\b")
_OPENS_A_CLAUSE = ("if", "whether", "when", "after", "before", "until", "once", "because")
_BINDING: tuple[Force, ...] = ("a requirement", "an instruction")
_CHANGES: dict[Force, tuple[Force, ...]] = {
    "a requirement": ("advice", "an option", "a doubt"),
    "an instruction": ("an option", "a doubt"),
    "advice": ("an option",),
    "an option": (*_BINDING, "advice"),
    "a doubt": (*_BINDING, "a fact"),
    "a fact": (),
}


def check(old: View, new: View) -> Iterator[Breach]:
    for verb, match, before, after in _shifts(old):
        if (
            after in _CHANGES[before]
            and _cues_agree(verb, before, after, old)
            and not _is_excused(verb, match, before, after)
        ):
            yield Breach("obligation", f"The source has {before} in {_shown(verb)}, but the rewrite makes it {after}.")


def changes_to_review(old: View) -> Iterator[str]:
    """The rules ban "should" and "would", so a change of their strength is no breach."""
    for verb, match, before, after in _shifts(old):
        if before == "advice" and after not in _CHANGES[before]:
            yield f"{_shown(verb)} is now {after}: {_shown(match)}."
        elif before == "a doubt" and after in _BINDING and "may not" in verb.shown_phrase.lower():
            yield f"{_shown(verb)} is now a ban: {_shown(match)}. Check that it was not a doubt."
    for statement in old.own.statements:
        firm = _FIRM_SHOULD.search(statement.lower)
        if firm and any("recommend" in one.lower for one in old.facing(statement.tokens)):
            yield f"{quoted(statement.shown())} is now a recommendation. Check that it was not a rule."
    if not any(token.word.lower in ("would", "should") for token in old.other.tokens):
        for token in old.own.tokens:
            if token.word.lower == "would" and not token.statement.text.endswith("?"):
                yield f'{_shown(token)} lost its "would". Check that it does not read as a fact now.'


def _cues_agree(verb: Token, before: Force, after: Force, old: View) -> bool:
    """A real change takes one cue away and brings another. If not, the parse tied a cue to the wrong verb."""
    was, now = (Counter(map(_force_of_cue, cues)) for cues in old.cues(_CUE, verb))
    if before == "a doubt" and after == "a fact":
        return now["a doubt"] + now["an option"] < was["a doubt"] + was["an option"]
    return (before not in _CUES or now[before] < was[before]) and (after not in _CUES or now[after] > was[after])


def _force_of_cue(cue: re.Match[str]) -> Force:
    return list(_CUES)[(cue.lastindex or 1) - 1]


def _shown(verb: Token) -> str:
    return quoted(verb.shown_phrase)


def _shifts(old: View) -> Iterator[tuple[Token, Token, Force, Force]]:
    """Each verb whose counterparts all have another force."""
    seen = set()
    for verb in old.own.tokens:
        is_predicate = verb.word.pos == "VERB" or verb.word.dep in ("acomp", "attr")
        if not is_predicate or verb.word.dep == "amod" or verb.is_free or verb.statement.text.endswith("?"):
            continue
        before = _force(verb)
        matches = old.echoes(verb) or ([] if before == "a fact" else _stand_ins(verb, old))
        forces = [_force(match) for match in matches]
        if matches and before not in forces and (verb.phrase, before) not in seen and _is_governed(verb):
            seen.add((verb.phrase, before))
            # Of several counterparts, the one that is no breach counts.
            after = min(forces, key=lambda force: force in _CHANGES[before])
            yield verb, matches[forces.index(after)], before, after


def _is_governed(verb: Token) -> bool:
    """Whether the modal of the phrase is about this verb, and not about one further out."""
    return verb.word.dep not in ("relcl", "acl", "pcomp") or bool(verb.word.with_dep("aux"))


def _stand_ins(verb: Token, old: View) -> list[Token]:
    """A verb with no counterpart has one in the clause that holds its subject and its object."""
    matches = [match for token in verb.in_clause if token.is_term for match in old.counterparts(token)]
    verbs = [match.of(match.clause) for match in matches]
    return [found for found in dict.fromkeys(verbs) if verbs.count(found) * 2 >= len(verbs)]


def _force(token: Token) -> Force:
    statement = token.statement
    for word in _governors(token.word):
        anchor = token.of(word)
        if ";" in statement.text[min(word.start, token.word.start) : max(word.start, token.word.start)]:
            break
        if anchor.phrase != token.phrase and token.in_phrase[0].word.lower in _OPENS_A_CLAUSE:
            break
        start = min(anchor.in_phrase[0].word.start, *(aux.start for aux in word.with_dep("aux")), word.start)
        cues = list(_CUE.finditer(statement.lower, start, word.end))
        if cue := cues[-1] if cues else _CUE.search(statement.lower, word.end, _predicate_end(word)):
            # In "might need to", the first word decides.
            cue = next((one for one in cues[-2:] if cue.start() - one.end() < 6), cue)
            return _force_of_cue(cue)
        if word in statement.instructions:
            return "an option" if _LEAVES_THE_CHOICE.search(statement.lower) else "an instruction"
    return "a fact"


def _predicate_end(verb: Word) -> int:
    """For "is optional" and "feel free"."""
    return max((child.end for child in verb.with_dep("acomp", "oprd")), default=verb.end)


def _governors(word: Word) -> Iterator[Word]:
    """The word, and then each verb that passes its modal down to it."""
    yield word
    while word.head is not word:
        shares_modal = word.dep == "conj" and not word.with_dep("aux") and word.tag not in ("VBZ", "VBD")
        is_own_clause = word.pos in ("VERB", "AUX") and word.dep not in ("xcomp", "acomp", "amod", "csubj")
        is_reported = word.dep == "ccomp" and word.head.lemma in ("recommend", "suggest", "advise", "be", "make")
        # The parser also gives that label to a main clause that stands before "so there may be".
        if is_own_clause and not shares_modal and not (is_reported and word.i > word.head.i):
            return
        word = word.head
        yield word


def _is_excused(verb: Token, match: Token, before: Force, after: Force) -> bool:
    old_text, new_text = verb.statement.lower, match.statement.lower
    if match.statement.marker == "bullet" and after == "an instruction" and re.search(r"\b(?:or|either)\b", old_text):
        return True  # A list of choices.
    up_to_the_verb = old_text[: verb.word.end]
    if before in ("an option", "a doubt") and after == "an instruction" and _NEXT_STEP.search(up_to_the_verb):
        return True  # "The card can then be pulled" is the next step, and no choice.
    if before in ("a requirement", "advice") and after == "an option" and _describes_a_need(verb):
        return True
    if {before, after} == {"an option", "a requirement"} and any(
        _force(one) == "an option" and one.in_phrase[0].word.lower in ("before", "until") for one in (verb, match)
    ):
        return True  # "Pay before you can leave" offers nothing.
    if before == "an option" and after == "an instruction" and "either" in old_text and " or " in new_text:
        return True
    if {before, after} & {"an option", "a doubt"} and "an instruction" in (before, after):
        # "You can opt in by setting it" and "To opt in, set it" say the same.
        instruction = match if after == "an instruction" else verb
        return bool(_OFFERS.search(instruction.statement.lower)) or _has_a_purpose(instruction) or " not " in old_text
    if before == "a doubt":
        is_ban = after in _BINDING and re.search(r"\b(?:may|could) (?:not|only)|couldn't|none|neither|no one", old_text)
        is_ability = re.search(r"could(?:n't| not)|able to", old_text + new_text)
        is_class = verb.clause.dep == "relcl"  # "Those who might need it" are "those who need it".
        return bool(is_ban or is_ability or is_class or _ALLOWS_DOUBT.search(new_text))
    # "Only an owner can do it" is a requirement too.
    has_only = re.search(r"(?<!-)\b(?:only|none)\b", f"{verb.shown_phrase} {match.shown_phrase}".lower())
    return bool(has_only) and {before, after} == {"an option", "a requirement"}


def _has_a_purpose(verb: Token) -> bool:
    """As in "Use the flag to see the plan"."""
    later = (token.word for token in verb.in_phrase if token.place > verb.place + 1)
    return any(word.tag == "TO" for word in later)


def _describes_a_need(verb: Token) -> bool:
    """As in "the rows that need a scan" and "if you need to roll back", which demand nothing."""
    return any(
        abs(verb.word.start - found.end()) < 10 and (verb.clause.dep != "ROOT" or found[0].startswith("in case"))
        for found in _NEED_AS_A_CASE.finditer(verb.statement.lower)
    )
