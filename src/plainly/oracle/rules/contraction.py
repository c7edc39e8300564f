import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.ing_forms import takes_object
from plainly.oracle.language.lexicon import PARTICIPLE, any_of, words
from plainly.oracle.language.mood import is_finite
from plainly.oracle.language.verb_groups import after_adverbs, is_participle
from plainly.oracle.language.words import SUBJECTS, Parse, Word, word_at, word_over
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_NEGATED = words(
    "ai are ca could dare did do does had has have is may might must need ought sha should was were wo would"
)
_PRONOUNS = words("i you he she it we they that there who what")
_NEVER_OWNERS = _PRONOUNS - {"i"} | words("here how let when where why")
_CONTRACTION = re.compile(
    rf"(?<![\w#-])(?:(?P<verb>{any_of(_NEGATED)})n't(?P<have>'ve)?|(?P<host>\w++|{ATOM})(?P<ending>'(?:re|ve|ll|d|m|s)))"
    r"(?![\w-])",
    re.IGNORECASE,
)
_FULL_ENDINGS = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_FULL_NEGATIVES = {"ca": "cannot", "wo": "will not", "sha": "shall not"}
# A possessive cannot stand before the first words. Before the second ones, only the parse can tell.
_AFTER_VERB = re.compile(r" (?:an?|the|not(?= )|been|got|gonna|too|my|your|our|their|its|going to)(?![\w-])")
_AFTER_EITHER = re.compile(
    rf" (?:\w+ing\b|\w+ly\b|{PARTICIPLE}|(?:up|down|in|on|off|out|at|over|here|there|still|already|always|never|just|"
    r"now|also|so|no)\b(?!-)|[a-z]+(?:[.!?,;]|$| (?:and|but|so|now|to|for)\b))"
)
_SUBJECT_NEXT = re.compile(r" (?:i|you|he|she|it|we|they|there)\b", re.IGNORECASE)
_CLAUSE_START = re.compile(r"(?:^\W*|[,:;(—–] ?|\b(?:and|but|or|so) )$", re.IGNORECASE)
# With no subject, "do not want" reads as an order.
_NO_ORDER = re.compile(r" (?:really )?(?:want|need|know|care|have to)\b")
# The full form clashes with such words, so the whole sentence needs a writer.
_CASUAL = re.compile(
    r"\b(?:gonna|wanna|gotta|kinda|sorta|dunno|hell|heck|damn|yeah|nope|folks|lol|get me (?:started|wrong)"
    r"|don't worry|that's (?:all|it)(?=[.!])|\w+'ve got (?:some|an?))\b|[!?]{2}| [:;]-?\)",
    re.IGNORECASE,
)
_ASKS_WHY = re.compile(r"\b(?:why|how|when|where) $", re.IGNORECASE)
_LOOK_BACK = 12
# With no object, these participles can follow "is" or "has".
_TWO_WAY_VERBS = words("""
    break change close crash expire fail finish go grow happen improve increase move open pass restart return run
    start stop work come become get do arrive end begin evolve exit complete
""")
# These have an object in the passive too: "it is passed a list".
_KEEPS_AN_OBJECT = words("""
    call name consider give pass send hand feed assign grant offer show tell ask allow deny promise issue serve charge
    allocate award teach pay label mark declare deem make
""")


@rule("contraction", Sentence, levels="EEEE-", fixes="both", trigger=lambda text: "'" in text)
def contraction(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Write each word in full.

    A reader can miss the "not" in a contraction, and some contractions have two meanings.

    Bad: The agent doesn't retry.
    Good: The agent does not retry.
    """
    is_casual = _CASUAL.search(sentence.text)
    for match in _CONTRACTION.finditer(sentence.text):
        if match["verb"] or _is_shortened_verb(sentence, match):
            problem = _negative(sentence, match) if match["verb"] else _shortened_verb(sentence, match)
            yield problem._replace(safe=(), unsafe=None) if is_casual else problem


def _negative(sentence: Sentence, match: re.Match[str]) -> Problem:
    span, verb = sentence.span(*match.span()), match["verb"].lower()
    if verb == "ai":
        return Problem(span, f'Replace "{match[0]}" with "is not", "are not" or "am not".')
    full = match[0][0] + _FULL_NEGATIVES.get(verb, f"{verb} not")[1:] + (" have" if match["have"] else "")
    full = full.upper() if match[0].isupper() else full
    if _precedes_its_subject(sentence, match):
        return Problem(span, f'Write "{match[0]}" in full, with "not" after the subject, or write a statement.')
    before = sentence.text[max(match.start() - _LOOK_BACK, 0) : match.start()]
    if before.lower().endswith("there ") and verb in ("is", "are", "was", "were"):  # "There is not a" is stilted.
        return Problem(span, f'Write "{match[0]}" in full. "There {verb} no" is often the plain form.')
    lacks_subject = _CLAUSE_START.search(before) and not re.search(r"\w $", before)
    if verb == "do" and lacks_subject and _NO_ORDER.match(sentence.text, match.end()):
        return Problem(span, f'Write "{match[0]}" in full, with its subject.')
    return Problem(span, f'Replace "{match[0]}" with "{full}".', [sentence.replace(*match.span(), full)])


def _precedes_its_subject(sentence: Sentence, match: re.Match[str]) -> bool:
    """As in "Don't you agree?", where "Do not you agree?" is not English."""
    text = sentence.text
    before = text[max(match.start() - _LOOK_BACK, 0) : match.start()]
    if (before.lower().split() or [""])[-1] in _PRONOUNS - {"what", "who", "that"}:
        return False
    opens_clause = _CLAUSE_START.search(before)
    if _ASKS_WHY.search(before) or (opens_clause and _SUBJECT_NEXT.match(text, match.end())):
        return True
    if "?" not in text:
        return False
    if opens_clause or _SUBJECT_NEXT.match(text, match.end()):
        return True
    auxiliary = word_over(sentence.parse, match.start())
    subjects = (auxiliary.head if auxiliary.dep in ("aux", "auxpass") else auxiliary).with_dep(*SUBJECTS)
    return not subjects or subjects[-1].i > auxiliary.i or word_at(sentence.parse, auxiliary.i + 2).pos == "DET"


def _is_shortened_verb(sentence: Sentence, match: re.Match[str]) -> bool:
    host, ending = match["host"].lower(), match["ending"].lower()
    if ending == "'m":
        return host == "i"
    if ending == "'d":  # Not the past tense of a name, as in "OR'd".
        return host in _PRONOUNS | _NEVER_OWNERS
    if ending != "'s":
        return True
    if host in _NEVER_OWNERS:
        is_acronym = match["host"].isupper() and match["ending"].islower()  # "The WHO's advice".
        return not is_acronym
    if _AFTER_VERB.match(sentence.text, match.end()):
        return True
    return bool(_AFTER_EITHER.match(sentence.text, match.end())) and _is_only_verb(sentence, match)


def _is_only_verb(sentence: Sentence, match: re.Match[str]) -> bool:
    """Whether the 's after a noun is the verb of its clause: "The server's down"."""
    parse = sentence.parse
    ending = word_over(parse, match.start("ending"))
    complement = after_adverbs(parse, ending.i + 1)
    if complement.pos in ("NOUN", "PROPN") and complement.lower not in ("down", "up"):
        return False
    if complement.tag in ("VBG", "VBN", "JJ") and word_at(parse, complement.i + 1).pos in ("NOUN", "PROPN", "ADJ"):
        return False
    if ending.tag == "VBZ" or (complement.tag, complement.dep) == ("VBG", "ROOT"):
        return True
    has_verb = any(is_finite(word) or word.tag == "VB" for word in parse)
    return not has_verb and match["ending"] == ending.text and sentence.text.endswith((".", "!"))


def _shortened_verb(sentence: Sentence, match: re.Match[str]) -> Problem:
    span, shown = sentence.span(*match.span()), sentence.shown(*match.span())
    ending = match["ending"].lower()
    if ending in _FULL_ENDINGS:
        full = _FULL_ENDINGS[ending]
        return Problem(
            span, f'Replace "{shown}" with "{shown[: -len(ending)]} {full}".', _expand(sentence, match, full)
        )
    if match["host"].lower() == "let":  # "Let us" is stilted, and no plainer.
        return Problem(span, f'Do not write "{shown}". Write an instruction, or say who does it.')
    meanings = '"had" or "would"' if ending == "'d" else '"is" or "has"'
    return Problem(
        span, f'Write "{shown}" in full, with {meanings}.', unsafe=partial(_expand_by_parse, sentence, match)
    )


def _expand(sentence: Sentence, match: re.Match[str], full: str | None) -> Edits:
    if full is None or sentence.has_markup(*match.span()):
        return ()
    return [sentence.replace(*match.span("ending"), f" {full.upper() if match['ending'].isupper() else full}")]


def _expand_by_parse(sentence: Sentence, match: re.Match[str]) -> Edits:
    return _expand(sentence, match, _meaning(sentence, match))


def _meaning(sentence: Sentence, match: re.Match[str]) -> str | None:
    """What an 's or a 'd stands for, or None if the sentence does not show it."""
    parse, host = sentence.parse, match["host"].lower()
    after = after_adverbs(parse, word_over(parse, match.end() - 1).i + 1)
    if host not in _PRONOUNS | _NEVER_OWNERS:
        return None  # After a noun, it can also be a slip for a plural.
    if host in ("there", "here") and _has_plural_subject(parse, after):
        return None
    if host in ("what", "where", "how", "when", "why", "who") and (after.tag == "PRP" or _has_bare_verb(parse, after)):
        return None  # It can also be "does" or "did".
    if match["ending"].lower() == "'d":
        # "Would" breaks another rule, and "had better" is a threat.
        is_advice = word_at(parse, after.i - 1).lower == "better"
        return "had" if is_participle(after) and after.lower != after.lemma and not is_advice else None
    if after.lower == "got" or (host == "what" and match.start() == 0 and not sentence.text.endswith("?")):
        return None  # "It has got" and "What is here is" read worse than the contraction.
    if after.lower in ("been", "had"):
        return "has"
    if not is_participle(after):  # "It's own copy" is a slip for "its".
        noun = word_at(parse, after.i + 1) if after.pos == "ADJ" else after
        return None if after.lower == "own" or (host == "it" and noun.pos in ("NOUN", "PROPN")) else "is"
    if after.with_dep("dobj"):
        has_object = takes_object(parse, after) and after.lemma not in _KEEPS_AN_OBJECT
        return "has" if has_object else None
    return None if after.lemma in _TWO_WAY_VERBS else "is"


def _has_plural_subject(parse: Parse, first: Word) -> bool:
    """As in "There's two ways", where "is" shows the slip."""
    nouns = (word for word in parse[first.i : first.i + 5] if word.pos in ("NOUN", "PROPN") and word.dep != "compound")
    is_amount = any(
        word.lower in ("few", "many", "several", "lots", "lot", "bunch", "couple", "some")
        for word in parse[first.i : first.i + 2]
    )
    return is_amount or next(nouns, first).tag in ("NNS", "NNPS")


def _has_bare_verb(parse: Parse, first: Word) -> bool:
    return parse[-1].text == "?" and parse[-2].i > first.i and parse[-2].tag in ("VB", "VBP")
