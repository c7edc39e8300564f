"""Tells the verb from the adjective and the noun, which all end in -ing. The model often confuses them."""

from plainly.oracle.language.lexicon import words
from plainly.oracle.language.words import Parse, Word, word_at
from plainly.oracle.prose import ATOM

PREPOSITIONS = words("""
    according barring concerning depending during excepting excluding following including notwithstanding owing
    pending regarding
""")
_ALWAYS_ADJECTIVES = words("""
    missing existing pending outstanding ongoing incoming outgoing upcoming underlying willing unwilling interesting
    amazing forthcoming daunting
""")
_ADJECTIVES_WITHOUT_OBJECT = words("""
    alarming annoying appealing astonishing binding boring caring challenging charming comforting compelling
    concerning confusing consuming convincing corresponding damaging demanding depressing disappointing disgusting
    distracting disturbing embarrassing encouraging engaging entertaining exciting exhausting fascinating fitting
    forgiving frightening frustrating inspiring insulting intimidating intriguing inviting lacking limiting
    misleading overwhelming pleasing promising puzzling refreshing relaxing rewarding satisfying shocking striking
    astounding baffling captivating dazzling deceiving degrading devastating disconcerting discouraging distressing
    enlightening gratifying heartening humiliating infuriating insulting irritating reassuring sickening soothing
    staggering startling thrilling unsettling upsetting vexing
    stunning surprising tempting terrifying tiring troubling understanding welcoming worrying
""")
# These name a field or a kind when a noun follows: "logging level", "breaking change".
_CLASSIFIERS = words("""
    alerting billing blocking caching coding conflicting corresponding dangling encoding engineering failing
    floating following formatting leading licensing logging matching monitoring naming networking operating
    overlapping preceding pricing programming recording remaining resulting rolling routing scheduling spelling
    staging streaming supporting surrounding thinking testing timing tracing trailing training warning working
""")
_DEGREES = words("very quite extremely highly sufficiently somewhat fairly less too")
_OBJECT_TAGS = ("DT", "PDT", "PRP", "PRP$", "CD", "WP")


def takes_object(parse: Parse, word: Word) -> bool:
    """Whether the next word can only be the start of an object."""
    after = word_at(parse, word.i + 1)
    return after.tag in _OBJECT_TAGS or after.text == ATOM or after.tag == "RP"


def is_adjective(parse: Parse, word: Word) -> bool:
    if word.lower in _ALWAYS_ADJECTIVES:
        return True
    if takes_object(parse, word) or word.with_dep("dobj", "ccomp") or word_at(parse, word.i + 1).lower == "about":
        return False
    is_graded = word_at(parse, word.i - 1).lower in _DEGREES
    return is_graded or word.lower in _ADJECTIVES_WITHOUT_OBJECT


def is_compound_noun(parse: Parse, word: Word) -> bool:
    """Whether the word only classifies the noun after it."""
    return word.dep in ("amod", "compound", "nmod", "acomp", "attr") and can_classify(parse, word)


def can_classify(parse: Parse, word: Word) -> bool:
    """Whether the word is one that often names a kind of the noun after it."""
    after = word_at(parse, word.i + 1)
    if after.pos not in ("NOUN", "PROPN", "ADJ") or after.text == ATOM:
        return False
    return word.lower in _CLASSIFIERS or (word.lower == "breaking" and last_noun(parse, word).lemma == "change")


def last_noun(parse: Parse, word: Word) -> Word:
    """The end of the row of nouns that starts after this word."""
    noun = word_at(parse, word.i + 1)
    while word_at(parse, noun.i + 1).pos in ("NOUN", "PROPN"):
        noun = parse[noun.i + 1]
    return noun
