"""No fact goes, and none comes.

Words with no counterpart are a paraphrase if the other version has words of its own in their place.
"""

from collections.abc import Iterator
from itertools import groupby, takewhile

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import noun_phrase
from plainly.meaning.grammar.terms import Token, shown
from plainly.oracle.language.words import SUBJECTS, is_hyphenated

_REACH = 12  # In tokens.
_MODIFIERS = ("amod", "prep", "relcl", "acl", "compound")


def check(old: View, new: View) -> Iterator[Breach]:
    for run in _facts(old):
        yield Breach("lost", f"The rewrite lost {shown(run)}.")
    for run in _facts(new):
        yield Breach("added", f"The rewrite added {shown(run)}, which is not in the source.")


def _facts(view: View) -> Iterator[list[Token]]:
    for statement in view.own.statements:
        for is_kept, group in groupby(statement.terms, key=lambda one: one.is_free or bool(view.twins(one))):
            run = list(group)
            if not is_kept and (alone := [token for token in run if _is_spare(token, view)]):
                facing = [token for one in view.stretch(run[0])[1] for token in one.tokens]
                elsewhere, in_place = sum(_is_spare(one, view.back) for one in facing), len(_in_place_of(run, view))
                if any(_is_in_a_series(token, view) or _is_a_qualifier(token, view) for token in alone):
                    is_a_fact = len(alone) > max(elsewhere, 2 * in_place)
                else:
                    # A short phrase of the source can be filler, but a writer has no reason to add one.
                    least = 3 if view.is_source and (elsewhere or in_place) else 2
                    has_a_noun = any(token.word.pos in ("NOUN", "PROPN") for token in alone)
                    is_a_fact = has_a_noun and len(alone) - max(in_place, elsewhere // 2) >= least
                if is_a_fact:
                    yield run


def _in_place_of(run: list[Token], view: View) -> set[Token]:
    """The new words that stand next to the twins of the terms on each side."""
    terms, found = run[0].statement.terms, set()
    first, last = terms.index(run[0]), terms.index(run[-1])
    for neighbours, step in ((terms[:first][-1:], 1), (terms[last + 1 :][:1], -1)):
        for twin in (twin for neighbour in neighbours for twin in view.twins(neighbour)[:1]):
            places = range(twin.place + step, twin.place + step * _REACH, step)
            beside = (view.other.tokens[place] for place in places if 0 <= place < len(view.other.tokens))
            gap = takewhile(lambda one: not (one.is_term and view.back.partners(one)), beside)
            found |= {one for one in gap if one.kind == "word" and not view.back.partners(one)}
    parts = {one.word.pos for one in run}
    return {
        one for one in found if one.is_term or (one.word.pos in parts and one.word.lemma not in ("be", "do", "have"))
    }


def _is_spare(token: Token, view: View) -> bool:
    """Whether it stands for nothing. A writer who makes a verb active must name who acts, and that is no new fact."""
    clause = view.own.clause_of[token]
    is_subject = clause.subject and token in noun_phrase(clause.subject)[-2:] and token.word.pos != "ADJ"
    names_an_actor = not view.is_source and is_subject and (view.counterparts(clause.head) or view.twins(clause.head))
    return view.is_alone(token) and not view.twins(token) and not names_an_actor


def _is_in_a_series(token: Token, view: View) -> bool:
    word = token.word
    fellows = map(token.of, (*word.with_dep("conj"), *([word.head] if word.dep == "conj" else [])))
    kept = [one for one in fellows if one.is_term and view.twins(one) and not one.senses & token.senses]
    # In "a set of labels" and "falls due", the word that depends on it says more.
    cores = (
        *word.with_dep("acomp"),
        *(one for prep in word.with_dep("prep") if prep.lower == "of" for one in prep.with_dep("pobj")),
    )
    if any(view.partners(token.of(one)) for one in cores):
        return False
    if word.pos != "VERB":
        return bool(kept) and word.pos != "ADJ"
    shares_its_object = any(abs(one.place - token.place) <= 3 for one in kept)
    return shares_its_object or (bool(kept) and not any(map(view.twins, view.own.clause_of[token].terms)))


def _is_a_qualifier(token: Token, view: View) -> bool:
    """It says which subjects are meant, as in "Idle connections close". After an article, it often only describes."""
    word, noun = token.word, token.of(token.word.head)
    is_before_its_noun = word.dep == "amod" and word.i < noun.word.i
    if not is_before_its_noun or noun.word.with_dep("det", "poss") or is_hyphenated(token.statement.words, word):
        return False
    matches = view.partners(noun)
    modifiers = (match.of(one) for match in matches for one in match.word.with_dep(*_MODIFIERS))
    is_reworded = any(one.word.lower not in token.statement.lower and not view.back.partners(one) for one in modifiers)
    return bool(matches) and not is_reworded and any(one.word.dep in SUBJECTS for one in (noun, *matches))
