"""A verb keeps the one who does it. A report does not become an order, and a task does not become a result."""

from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Token, shown
from plainly.oracle.language import Word
from plainly.oracle.language.words import SUBJECTS, word_at

_GENDERED = frozenset(("he", "she", "him", "his", "her"))
# After "we", each of these makes the sentence advice or a proposal, which an instruction can say too.
_PROPOSING = frozenset(("recommend", "suggest", "advise", "ask", "need", "want", "have", "encourage"))


def check(old: View, new: View) -> Iterator[Breach]:
    for verb in old.own.tokens:
        matches = [match for match in old.partners(verb) if match.key == verb.key] if verb.word.pos == "VERB" else []
        if not matches:
            continue
        if (author := _author(verb.word)) and _is_a_report(verb.word) and all(map(_has_no_subject, matches)):
            yield Breach("role", f'The rewrite lost "{author.text}" in {shown([verb.of(author), verb.in_phrase[-1]])}.')
        elif _belongs_to_a_thing(verb) and all(_author(match.word) for match in matches):
            yield Breach("role", f"The rewrite makes the author the one who acts in {quoted(verb.shown_phrase)}.")
    yield from _tasks_as_results(old)
    if not any(token.word.lower in _GENDERED for token in old.own.tokens) and "he or she" not in new.own.lower:
        for token in [token for token in new.own.tokens if token.word.lower in _GENDERED][:1]:
            yield Breach("added", f'The rewrite added "{token.text}", but the source gives no gender. Repeat the noun.')


def _author(verb: Word) -> Word | None:
    return next((word for word in verb.with_dep("nsubj") if word.lower in ("i", "we")), None)


def _is_a_report(verb: Word) -> bool:
    has_modal = any(word.tag == "MD" for word in verb.with_dep("aux"))
    return verb.dep in ("ROOT", "ccomp") and not has_modal and verb.lemma not in _PROPOSING


def _has_no_subject(verb: Token) -> bool:
    """Whether only words such as "now" and "since" stand before it. A list item has its subject in the lead-in."""
    before = verb.statement.words[: verb.word.i]
    is_bare = all(word.pos in ("ADV", "SCONJ") for word in before) and verb.word.dep not in ("amod", "csubj", "nsubj")
    return is_bare and not verb.statement.marker and not verb.word.lower.endswith("ing")


def _belongs_to_a_thing(verb: Token) -> bool:
    """As "freezing" in "autosave runs on the main thread, freezing the game"."""
    before = verb.statement.words[: verb.word.i]
    if verb.word.tag != "VBG" or not before or before[-1].text != ",":
        return False
    for word in reversed(before):
        if word.dep in SUBJECTS and word.head.dep != "relcl":
            return word.dep == "nsubj" and word.lower not in ("i", "we")
        # The parser can miss the subject of a clause, but not when that is "I" or "we".
        if word.dep == "mark" and word.lower == "that":
            return True
    return False


def _tasks_as_results(old: View) -> Iterator[Breach]:
    """In an instruction, "making sure" gives the reader a task. "This makes sure" says that there is none."""
    if "makes sure" not in old.other.lower or "makes sure" in old.own.lower:
        return
    for statement in old.own.statements:
        is_to_the_reader = statement.instructions or any(word.lower == "you" for word in statement.words)
        for word in statement.words:
            if is_to_the_reader and word.lower == "making" and word_at(statement.words, word.i + 1).lower == "sure":
                place = quoted(statement.tokens[word.i].shown_phrase)
                yield Breach("obligation", f'The source gives the reader a task in {place}. Write "Make sure".')
