"""Each name of a person, a product or a place survives, and none is invented."""

from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.exact.literals import stands_in
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import noun_phrase
from plainly.meaning.grammar.terms import Token
from plainly.oracle.language.lexicon import can_be, verb_of, words

# A writer supplies these as the subject of an active sentence, or spells them out. Another check reads the key words.
_COMMON = words("i api db ci cli ui pr id ok url faq fyi asap yep note warning caution must should may not shall")


def check(old: View, new: View, page: str | None) -> Iterator[Breach]:
    lost = list(_unmatched_names(old))
    for token in lost:
        yield Breach("name", f"The rewrite lost the name {quoted(token.text)}.")
    replaces_a_name = bool(lost) or any(token.is_free and token.word.pos == "PROPN" for token in old.own.tokens)
    for token in _unmatched_names(new):
        # With no page to look in, a writer can still know the name of the one who acts.
        can_be_known = not replaces_a_name and (token.word.dep != "compound" or can_be(token.word.lower, "noun"))
        if not (stands_in(page, token.text) if page else can_be_known):
            yield Breach("name", f"The rewrite added the name {quoted(token.text)}.")
    known = {token.key for token in old.own.tokens} | {token.text for token in old.own.tokens}
    subjects = {term for clause in new.own.clauses if clause.subject for term in noun_phrase(clause.subject)}
    for token in new.own.terms:
        # A writer names the actor of a verb. In any other place, the code says something new.
        if token.kind == "literal" and not token.is_free and token.key not in known and token not in subjects:
            yield Breach("code", f"The rewrite added {quoted(token.text)}, which is not in the source.")


def _unmatched_names(view: View) -> Iterator[Token]:
    known = {_bare(token.text) for token in view.other.tokens}
    initials = "".join(token.text[0] for token in view.other.tokens if token.kind == "word").lower()
    for token in view.own.terms:
        is_spelled_out = token.text.isupper() and token.word.lower in initials
        if _is_name(token) and _bare(token.text) not in known and not is_spelled_out:
            yield token


def _bare(text: str) -> str:
    return text.lower().strip("`.").removesuffix("'d").removesuffix("s")


def _is_name(token: Token) -> bool:
    word = token.word
    if token.kind != "word" or not word.text[0].isupper() or token.is_free or _bare(word.text) in _COMMON:
        return False
    before = token.statement.words[: word.i]
    if word.tag in ("NNS", "NNPS") and can_be(_bare(word.text), "noun"):
        return False  # Some pages write their terms with a capital.
    if any(earlier.text[0].isalnum() or earlier.text == "\ufffc" for earlier in before) and before[-1].text != ":":
        return not token.statement.text.isupper()
    # At the start of a sentence, the capital proves nothing.
    is_known = verb_of(word.lower) or any(can_be(form, part) for form in token.forms for part in ("noun", "adj"))
    acts_alone = word.dep == "nsubj" and word.head.tag == "VBZ" and word.head.lemma != "be"  # As in "Kafka keeps it".
    if word.pos == "PROPN":
        return acts_alone or not is_known
    return word.pos == "NOUN" and not is_known and (acts_alone or word.tag != "NNS")
