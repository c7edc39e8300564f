from collections import defaultdict
from collections.abc import Iterator

from plainly.oracle.document import Document
from plainly.oracle.language import parse_ahead
from plainly.oracle.language.parser import SENTENCES_IN_BATCH
from plainly.oracle.language.words import word_over
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import Entry, Match, Matcher
from plainly.oracle.wordlists.matcher import parse_agrees
from plainly.oracle.wordlists.synonyms import SynonymSet, synonym_matcher
from plainly.settings import Settings

_Use = tuple[Sentence, Match]


@rule("synonym-rotation", Document, levels="WWWE-", word_list=True)
def synonym_rotation(document: Document, settings: Settings) -> Iterator[Problem]:
    """Use one word for one meaning.

    A reader takes a new word as a sign of a new meaning. The first word that the text uses is the right one. Two words
    count only as the same part of speech, so "a health check" and "verify" pass.

    Bad: Check the host name. Then verify the port.
    Good: Check the host name. Then check the port.
    """
    mixed = (uses for uses in _uses_by_set(document, settings).values() if len({use[1].phrase for use in uses}) > 1)
    first_words: dict[tuple[Entry, str], str] = {}
    for sentence, match in _parsed([use for uses in mixed for use in uses]):
        synonyms = match.entry
        topic = _object_of(sentence, match) if isinstance(synonyms, SynonymSet) and synonyms.same_object else ""
        if topic is None or not parse_agrees(sentence, match):
            continue
        first = first_words.setdefault((synonyms, topic), match.phrase)
        if first != match.phrase:
            words = sentence.shown(match.start, match.end)
            message = f'Replace "{words}" with {"a form of " if match.tag else ""}"{first}", as earlier in the text.'
            yield Problem(sentence.span(match.start, match.end), message)


def _uses_by_set(document: Document, settings: Settings) -> dict[Entry, list[_Use]]:
    """A glossary term is left out here too, or else it could become the word that all others must follow."""
    glossary = Matcher()
    for term in settings.words.glossary:
        glossary.add(term, Entry(pos="any", any_case=True))
    matcher = synonym_matcher(settings.words.synonyms)
    uses: dict[Entry, list[_Use]] = defaultdict(list)
    for sentence in document.sentences:
        exempt = {index for term in glossary.candidates(sentence.text) for index in range(term.start, term.end)}
        for match in matcher.candidates(sentence.text):
            if match.start not in exempt:
                uses[match.entry].append((sentence, match))
    return uses


def _parsed(uses: list[_Use]) -> Iterator[_Use]:
    """In batches, because the parser forgets the first sentences of a long list before the rule reads them."""
    for start in range(0, len(uses), SENTENCES_IN_BATCH):
        batch = uses[start : start + SENTENCES_IN_BATCH]
        parse_ahead(sentence.text for sentence, match in batch if match.entry.parse)
        yield from batch


def _object_of(sentence: Sentence, match: Match) -> str | None:
    objects = word_over(sentence.parse, match.start).with_dep("dobj", "nsubjpass")
    return next((word.lemma for word in objects if word.pos == "NOUN" and ATOM not in word.text), None)
