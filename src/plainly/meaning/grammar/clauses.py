"""What one clause says: its predicate, its roles, its polarity, its force and its tense."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from plainly.meaning.grammar.terms import Statement, Token
from plainly.oracle.language import Word
from plainly.oracle.language.lexicon import words
from plainly.oracle.language.mood import imperatives
from plainly.oracle.language.words import SUBJECTS

Force = Literal["a requirement", "an instruction", "advice", "an option", "a doubt", "a fact"]
Tense = Literal["past", "finished", "present", "under way", "future"]

DENIALS = words("not n't never no none neither nor nobody nothing nowhere cannot without unable impossible")
_FORCE_CUES: dict[Force, str] = {
    "an option": r"(?:should ?)?(?:not|n't|no longer) (?:\w+ly )?(?:have to|need\w*|requir\w+|oblig\w+|necessary|"
    r"mandatory)|need not|no (?:need|requirement|obligation)|(?:may )?optional(?:ly)?|permissible|"
    r"(?:fine|okay|ok|acceptable|free|welcome|allowed|permitted|able|possible|entitled) to|"
    r"can(?! ?not| ?'t| no longer| never)",
    "advice": r"should|ought|recommend\w*|advis\w+|suggest\w*|encourage\w*|best to|better to|good (?:idea|practice)|"
    r"^try to|^consider|ideally|prefer(?!ence)\w*|(?:might|may) (?:\w+ )?(?:want|wish)",
    "a requirement": r"must|shall|ha(?:ve|s|d) to|(?:is|are) to be|need(?:s|ed)?|requir(?:e|es|ed)|necessary|mandatory|"
    r"(?:not|n't|never|longer) (?:(?:be|been|yet|\w+ly) )?(?:allowed|permitted|able|possible)|(?:make|be) sure|"
    r"essential|forbidden|prohibited|no circumstances|could (?:not|n't)|unable|can(?: ?not| ?'t| no longer| never)|"
    r"ca n't|no(?:body|thing| one) can",
    "a doubt": r"may|might|could|possibly|possible(?= that)|perhaps|maybe|probabl[ey]|(?:un)?likely|potentially|"
    r"apparently|reportedly|presumably|(?:seem|appear)\w* (?:to|that|$)|seems?|suspect(?:s|ed)? that|believe[sd]?|"
    r"thinks?|thought to|as far as \w+ (?:can tell|know)|unclear|not (?:yet )?(?:know|certain|sure)\w*",
}
FORCE_CUE = re.compile("|".join(rf"((?:\b|(?=n't))(?:{pattern})\b)" for pattern in _FORCE_CUES.values()))
_CLAUSE_DEPS = words("conj advcl ccomp relcl acl parataxis pcomp csubj csubjpass dep")
_FUTURE = re.compile(
    r"\b(?:will|wo n't|(?:scheduled|due|going|about|plans?|plann\w+|intend\w*|set) to|planned for)\b|'ll"
)
_ROLES = {"nsubj": "actor", "dobj": "object", "nsubjpass": "object", "dative": "to"}
_PREPOSITIONS = {"into": "to", "onto": "to", "upon": "on"}


def force_of(cue: re.Match[str]) -> Force:
    return list(_FORCE_CUES)[(cue.lastindex or 1) - 1]


@dataclass(eq=False)
class Clause:
    head: Token
    is_instruction: bool
    parent: "Clause | None" = None
    tokens: list[Token] = field(default_factory=list)  # Without those of the clauses inside it.

    @cached_property
    def terms(self) -> list[Token]:
        return [token for token in self.tokens if token.is_term]

    @cached_property
    def lower(self) -> str:
        return " ".join(token.word.lower for token in self.tokens if not token.is_free)

    @cached_property
    def predicates(self) -> list[Token]:
        """From the head to the word that says the most, as in "is required to show"."""
        chain = [self.head.word]
        for word in chain:
            chain += word.with_dep("xcomp", "acomp", "oprd")
        return [token for token in map(self.head.of, chain) if token in self.tokens]

    @cached_property
    def leader(self) -> "Clause | None":
        """The clause whose subject and auxiliary verbs this one shares, as in "It can read and write"."""
        word = self.head.word
        return self.parent if word.dep == "conj" and not word.with_dep(*SUBJECTS) else None

    @cached_property
    def is_main(self) -> bool:
        """Whether the author states it. The parser takes the first of two main clauses for a report."""
        word = self.head.word
        is_first = word.dep == "ccomp" and word.i < word.head.i and not word.with_dep("mark")
        return self._is_the_only_verb or (
            (word.dep == "conj" or is_first) and bool(self.parent and self.parent.is_main)
        )

    @cached_property
    def is_passive(self) -> bool:
        word = self.head.word
        shares_its_auxiliary = self.leader and self.leader.is_passive and not word.with_dep("aux")
        return bool(word.with_dep("auxpass") or (shares_its_auxiliary and word.tag in ("VBN", "VBD")))

    @property
    def is_finite(self) -> bool:
        return self.tense is not None or self.force != "a fact"

    @cached_property
    def force(self) -> Force:
        word, parent = self.head.word, self.parent
        last = max(one.i for one in (self.predicates[-1].word, *word.with_dep("attr")))
        lead = " ".join(token.word.lower for token in self.tokens if token.word.i <= last + 1 and not token.is_free)
        if cues := list(FORCE_CUE.finditer(lead)):
            # In "might need to", the first word decides.
            return force_of(next(one for one in cues if cues[-1].start() - one.end() < 6))
        if self.is_instruction:
            return "an instruction"
        # As in "We recommend that you wait" and "There is no need to wait".
        is_reported = word.dep == "ccomp" and not self.is_main
        is_announced = parent and parent.lower.startswith(("it ", "there ")) and parent.head.word.lemma == "be"
        completes = is_reported or (is_announced and any(aux.tag == "TO" for aux in word.with_dep("aux")))
        return parent.force if parent and (completes or self._shares_auxiliaries) else "a fact"

    @property
    def _is_the_only_verb(self) -> bool:
        """The parser can take the subject of "The job used to fail" for the root."""
        return self.parent is None or (self.parent.parent is None and self.parent.head.word.pos in ("NOUN", "PROPN"))

    @property
    def _shares_auxiliaries(self) -> bool:
        return self.leader is not None and (self.is_passive or self.head.word.tag not in ("VBZ", "VBD"))

    @cached_property
    def tense(self) -> Tense | None:
        """None for a verb with no tense, or with a modal."""
        word = self.head.word
        group = [*word.with_dep("aux", "auxpass"), word]
        if _FUTURE.search(self.lower):
            return "future"
        # Far from the start, "used to" tells what a thing is for.
        is_a_habit = word.lower == "used" and "used to" in self.lower and word.i < 6
        if is_a_habit and self._is_the_only_verb and len(group) == 1:
            return "past"
        if "in the process of" in self.lower:
            return "under way"
        if self.leader and self._shares_auxiliaries and len(group) == 1:
            return self.leader.tense
        if self.is_instruction or group[0].tag not in ("VBZ", "VBP", "VBD"):
            return None
        if group[0].tag == "VBD":
            return "past"
        if len(group) > 1 and any(one.tag == "VBG" for one in group):
            return "under way"
        return "finished" if len(group) > 1 and group[0].lemma == "have" else "present"

    @cached_property
    def roles(self) -> dict[str, Token]:
        """The nouns around the predicate, with the same role in the active and the passive voice."""
        found: dict[str, Token] = {}
        head = self.head.word
        if self.leader and (subject := self.leader.subject):
            found["object" if self.is_passive else "actor"] = subject
        elif head.dep == "acl" and head.tag in ("VBN", "VBG"):
            found["object" if head.tag == "VBN" else "actor"] = self.head.of(head.head)
        for token in self.tokens:
            word, above = token.word, token.word.head
            if word.dep == "pobj" and above.lower == "by":
                is_a_manner = word.tag == "NN" and not word.with_dep("det", "poss")  # As in "by default".
                if above.head.tag == "VBN" and not is_a_manner and word.lower != "means":
                    found.setdefault("actor", token)
            elif word.dep == "pobj":
                found.setdefault(_PREPOSITIONS.get(above.lower, above.lower), token)
            elif word.dep == "nsubj" and self.predicates[-1].word.with_dep("auxpass"):  # "It has to be approved".
                found.setdefault("object", token)
            elif word.dep in _ROLES:
                is_relative = head.dep == "relcl" and word.tag in ("WDT", "WP")
                found.setdefault(_ROLES[word.dep], token.of(head.head) if is_relative else token)
        return found

    @cached_property
    def subject(self) -> Token | None:
        subjects = self.head.word.with_dep(*SUBJECTS)
        return self.head.of(subjects[0]) if subjects else self.leader.subject if self.leader else None


def clauses_of(statement: Statement) -> dict[Token, Clause]:
    """The clause of each token."""
    instructions = imperatives(statement.words)
    clauses = {
        token.word: Clause(token, token.word in instructions)
        for token in statement.tokens
        if token.word.head is token.word or token.word in instructions or _heads_a_clause(token.word)
    }
    found = {}
    for token in statement.tokens:
        own, *above = (clauses[word] for word in (token.word, *token.word.ancestors()) if word in clauses)
        own.tokens.append(token)
        found[token] = own
        if token is own.head and above:
            own.parent = above[0]
    return found


def _heads_a_clause(word: Word) -> bool:
    return word.pos in ("VERB", "AUX") and word.dep in _CLAUSE_DEPS


def noun_phrase(noun: Token) -> list[Token]:
    """The terms that name one thing, as in "the old signing key"."""
    found = [noun.word]
    for word in found:
        found += word.with_dep("compound", "amod", "nmod", "poss", "nummod")
    return sorted((token for token in map(noun.of, found) if token.kind != "other"), key=lambda token: token.place)
