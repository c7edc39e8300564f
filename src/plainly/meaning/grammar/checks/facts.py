"""No fact goes, and none comes.

Words that only one version has are a paraphrase if the other version has such words in the same place.
"""

from collections.abc import Iterator
from itertools import groupby

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Token, shown
from plainly.oracle.language import Word

_LEAST_KEPT = 0.22
_MOSTLY = 0.4  # A `_loose_share` above this means that about two terms in three have no partner.
_FREE_REWRITE = 0.25
_LONGEST_MEMBER = 2  # In terms. A longer member of a series is a fact of its own.
_NEAR = 8  # In tokens.
_TIME_OPENERS = ("until", "before", "after", "when", "whenever", "once")
_PARTS_OF_A_PARAPHRASE = ("VERB", "NOUN", "ADJ")


def check(old: View, new: View) -> Iterator[Breach]:
    terms = [token for token in old.own.terms if not token.is_free]
    if len(terms) > 1 and sum(not old.is_alone(token) for token in terms) < _LEAST_KEPT * len(terms):
        yield Breach("lost", "The rewrite keeps too few of the words that carry the facts. Stay closer to the source.")
        return
    for run in _facts(old):
        yield Breach("lost", f"The rewrite lost {shown(run)}.")
    for run in _facts(new):
        yield Breach("added", f"The rewrite added {shown(run)}, which is not in the source.")


def _facts(view: View) -> Iterator[list[Token]]:
    for run in _runs(view):
        if any(test(run, view) for test in (_is_a_fact, _is_a_new_sentence, _is_one_of_a_series, _is_a_lost_object)):
            yield run
        elif cut := _plain_cut(run, view):
            yield cut


def _plain_cut(run: list[Token], view: View) -> list[Token]:
    """Nothing replaces a clause of time, a subject clause, or a noun that says which kind, as in "build agent"."""
    if not view.is_source or _is_a_free_rewrite(view) or _stand_ins(run, view):
        return []
    for token in filter(view.is_alone, run):
        clause = token.in_phrase
        if clause[0].word.lower in _TIME_OPENERS and not any(view.partners(one) for one in clause if one.is_term):
            return clause
        if (token.word.dep, token.word.pos) == ("compound", "NOUN") and view.partners(token.of(token.word.head)):
            return [token]
        if token.word.dep == "csubj":
            return [token.of(word) for word in token.word.subtree()]
    return []


def _is_a_lost_object(run: list[Token], view: View) -> bool:
    """The verb stays, but nothing follows it now, as in "Check the log" and "Check"."""
    verbs = (token.of(token.word.head) for token in run if token.word.dep == "dobj" and view.is_alone(token))
    partners = [partner for verb in verbs for partner in view.partners(verb)]
    return view.is_source and any(partner.statement.terms == [partner] for partner in partners)


def _is_a_new_sentence(run: list[Token], view: View) -> bool:
    """A short sentence of the source can be filler, but a writer has no reason to add one."""
    statement = run[0].statement
    if view.is_source or run != statement.terms or statement.text.endswith(":") or _is_a_free_rewrite(view):
        return False
    shares = ((token, _loose_share(token, view.back)) for token in _stand_ins(run, view))
    return not any(share > _MOSTLY and (token.is_term or share == 1) for token, share in shares)


def _is_one_of_a_series(run: list[Token], view: View) -> bool:
    """One of "A, B and C" is only in this version, and no word of the other version can be its paraphrase."""
    if _size(run, view) > _LONGEST_MEMBER:
        return False
    for token in run:
        if token.word.pos not in ("VERB", "NOUN", "PROPN") or not view.is_alone(token):
            continue
        fellows = [token.of(word) for word in _series(token.word)]
        own_terms = (one for one in token.in_phrase if one.is_term and one.place > token.place)
        kept = [one for one in fellows if one.is_term and view.partners(one)]
        shares_its_object = token.word.pos == "VERB" and any(abs(one.place - token.place) == 2 for one in kept)
        if not kept or (any(map(view.partners, own_terms)) and not shares_its_object):
            continue
        if any(one.senses & token.senses for one in fellows):
            continue
        if not any(_can_replace(other, token, view.back) for other in _stand_ins(run, view)):
            return True
    return False


def _series(word: Word) -> list[Word]:
    """The other words that "and" or "or" joins to this one."""
    first = word
    while first.dep == "conj":
        first = first.head
    members = [first]
    for member in members:
        members += member.with_dep("conj")
    return [member for member in members if member is not word and member.pos == word.pos]


def _can_replace(stand_in: Token, token: Token, view: View) -> bool:
    if _series(stand_in.word) or _loose_share(stand_in, view) > _MOSTLY:
        return True
    return stand_in.is_term and stand_in.word.pos == token.word.pos == "VERB"


def _runs(view: View) -> Iterator[list[Token]]:
    """Stretches of terms with no partner. A word that only repeats one from elsewhere does not end a stretch."""
    for statement in view.own.statements:
        for has_partner, group in groupby(statement.terms, key=lambda one: one.is_free or bool(view.partners(one))):
            run = list(group)
            if not has_partner and any(map(view.is_alone, run)):
                yield run


def _is_a_fact(run: list[Token], view: View) -> bool:
    stand_ins = _stand_ins(run, view)
    size, paraphrase = _size(run, view), sum(stand_ins.values())
    if size >= 4 + 1.5 * paraphrase:
        return True
    # The rules remove filler, so a short phrase of the source can go if a word or two stand in its place.
    if _is_a_free_rewrite(view) or (view.is_source and size < 1.25 + 1.5 * paraphrase):
        return False
    phrases = {token.phrase: token.in_phrase for token in run}.values()
    whole = [phrase for phrase in phrases if all(token in run for token in phrase if token.is_term)]
    whole_size = _size([token for phrase in whole for token in phrase if token.is_term], view)
    # A stray word in a phrase that both versions have is no paraphrase of a whole other phrase.
    covered = sum(worth * _loose_share(token, view.back) for token, worth in stand_ins.items())
    return whole_size >= 1.6 + 1.5 * covered or (not stand_ins and any(map(_is_list_item, whole)))


def _size(terms: list[Token], view: View) -> float:
    return sum(1 if view.is_alone(token) else 0.5 for token in terms)


def _is_a_free_rewrite(view: View) -> bool:
    """So many terms of the other version have no counterpart that a few words here can be their paraphrase."""
    return view.back.paraphrase_share >= _FREE_REWRITE


def _loose_share(token: Token, view: View) -> float:
    terms = {token, *(one for one in token.in_phrase if one.is_term)}
    return (sum(not view.partners(one) for one in terms) / len(terms)) ** 2


def _is_list_item(phrase: list[Token]) -> bool:
    has_noun = any(token.is_term and token.word.pos in ("NOUN", "PROPN") for token in phrase)
    return phrase[0].word.lower in (",", "and", "or") and has_noun


def _stand_ins(run: list[Token], view: View) -> dict[Token, float]:
    """The words of the other version that have no counterpart, near the place where this stretch belongs."""
    anchored = view.anchors
    before = [token for token in anchored if token.place < run[0].place][-2:]
    after = [token for token in anchored if token.place > run[-1].place][:2]
    places = {match.place for edge in (*before, *after) for match in view.partners(edge)}
    nearby = (one for place in sorted(places) for one in view.other.tokens[max(place - _NEAR, 0) : place + _NEAR + 1])
    return {token: worth for token in nearby if (worth := _worth(token, view.back))}


def _worth(token: Token, view: View) -> float:
    if token.kind != "word" or view.counterparts(token):
        return 0
    if token.is_term and not token.is_free:
        return 1
    return 0.5 if token.word.pos in _PARTS_OF_A_PARAPHRASE else 0
