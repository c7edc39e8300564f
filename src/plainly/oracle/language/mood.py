"""Tells an instruction from a statement."""

from collections.abc import Iterator

from plainly.oracle.language.lexicon import can_be, verb_of, words
from plainly.oracle.language.words import SUBJECTS, Parse, Word, is_hyphenated, word_at
from plainly.oracle.prose import ATOM

CLAUSE_BREAKS = words(": ; — – -- ( )")
_BEFORE_A_CLAUSE = (CLAUSE_BREAKS | {","}) - {")"}
SUBORDINATORS = words("""
    if when whenever unless while until because since although though once after before where whether that which
    who so as
""")
_LEAD_INS = words("""
    please then first next now finally also always never just only instead otherwise so and or but do n't not again
""")
# Each is also a noun, but at the start of a technical sentence it is more often a verb.
_COMMANDS = words("""
    add attach build call change check choose clean clear click clone close commit contact copy count create cut
    delete deploy document download drop edit export fetch file fill filter find fix follow force give
    grant help import increase insert install keep label launch leave limit link list load lock log look make
    mark merge monitor mount move note open pass paste pick pin ping place prefix press print pull push put raise
    reach read reboot record reduce refresh register release repeat report request reset restart retry return
    review roll run save scale search see select set sign skip sort split start stop store supply switch sync tag
    take test throw toggle try turn type update upgrade upload use view visit wait watch wrap write
    answer comment drain email escalate flag format patch post quote reply scan squash trigger trim trust
""")
_OBJECT_OPENERS = words(f"""
    a an the your our its their my this these those each every all any some both it them us me yourself sure
    up out {ATOM}
""")
_COMPOUND_NOUNS = {
    "build": ("time", "artifact"),
    "commit": ("message",),
    "load": ("average", "balancer"),
    "merge": ("conflict", "request"),
    "pull": ("request",),
    "release": ("note",),
    "test": ("case", "coverage"),
    "use": ("case",),
}
_FINITE_TAGS = ("VBZ", "VBP", "VBD", "MD")
_NOT_COMMANDS = words("like near except please thank while till even well still last back present have do")


def is_instruction(parse: Parse) -> bool:
    """Whether the main clause is imperative."""
    verbs = imperatives(parse)
    return bool(verbs) and not _has_main_clause(parse[: verbs[0].i])


def is_full_clause(parse: Parse) -> bool:
    """Whether the words can stand as a sentence."""
    root = next(word for word in parse if word.head is word)
    has_tense = is_finite(root) or any(map(is_finite, root.with_dep("aux", "auxpass")))
    is_subordinate = any(word.dep == "mark" or word.tag in ("WRB", "WDT") for word in root.children)
    return is_instruction(parse) or (has_tense and bool(root.with_dep(*SUBJECTS)) and not is_subordinate)


def imperatives(parse: Parse) -> list[Word]:
    """The verb of each instruction in a sentence."""
    if word_at(parse, len(parse) - 1).text == "?":
        return []
    openers = set(_clause_openers(parse))
    found: list[Word] = []
    for word in parse:
        if _is_bare_verb(parse, word):
            is_joined = word.dep in ("conj", "dep") and word.head in found
            if is_joined or (word in openers and _stands_alone(parse, word)):
                found.append(word)
        elif word in openers and word.head in found and word.pos in ("ADJ", "NOUN") and _has_object(parse, word):
            found.append(word)  # The tagger lost its way in a series: "Stop the job, clear the cache".
    return found


def misread_imperative(parse: Parse) -> Word | None:
    """The first word of a main clause, if it is an imperative that the model took for something else."""
    openers = set(_clause_openers(parse))
    start, is_settled = 0, False
    for word in parse:
        if word.text in (";", ":", "—"):
            start, is_settled = word.i + 1, False
        elif word in openers and not is_settled:
            is_right = word.tag == "VB" and (word.dep == "ROOT" or (start > 0 and _is_bare_verb(parse, word)))
            is_settled = is_right or _has_main_clause(parse[start : word.i])
            if not is_settled and _looks_imperative(parse, word):
                return word
    return None


def is_finite(word: Word) -> bool:
    """The tagger takes some plural nouns for verbs, so the dictionary must agree."""
    if word.tag not in _FINITE_TAGS or (word.dep == "dobj" and word.pos != "AUX"):
        return False
    return word.pos == "AUX" or (verb_of(word.lower) is not None if word.tag == "VBZ" else word.text[0] not in "@#")


def _clause_openers(parse: Parse) -> Iterator[Word]:
    expected = True
    for word in parse:
        if word.text in _BEFORE_A_CLAUSE or (word.text == "-" and _is_dash(parse, word)):
            expected = True
        elif expected and word.text != ATOM and not word.text[0].isalpha():
            continue  # A symbol, such as an emoji.
        elif expected and not _leads_in(parse, word):
            expected = False
            if word_at(parse, word.i + 1).lower.removesuffix("s") not in _COMPOUND_NOUNS.get(word.lower, ()):
                yield word


def _is_dash(parse: Parse, hyphen: Word) -> bool:
    return word_at(parse, hyphen.i - 1).end < hyphen.start


def _leads_in(parse: Parse, word: Word) -> bool:
    if word.lower == "do":
        return word_at(parse, word.i + 1).lower in ("not", "n't")
    return word.lower in _LEAD_INS or (word.lower.endswith("ly") and not can_be(word.lower, "verb"))


def _is_bare_verb(parse: Parse, word: Word) -> bool:
    if word.tag not in ("VB", "VBP") or word.dep in ("aux", "auxpass") or word.lower in ("are", "am", "thank"):
        return False
    is_new_verb = (
        word.text.isalpha() and not verb_of(word.lower) and word_at(parse, word.i + 1).lower in _OBJECT_OPENERS
    )
    if not (can_be(word.lower, "verb") or is_new_verb):
        return False
    if word_at(parse, word.i - 1).text != "-" and is_hyphenated(parse, word) and word.dep != "ROOT":
        return False
    has_subject = any(subject.i < word.i for subject in word.with_dep(*SUBJECTS))
    return not has_subject and all(aux.lower == "do" for aux in word.with_dep("aux"))


def _stands_alone(parse: Parse, verb: Word) -> bool:
    """After a comma, a bare verb can also be one item of a list: "It can read, write or delete files"."""
    before = next((word for word in reversed(parse[: verb.i]) if not _leads_in(parse, word)), None)
    if before is None:
        return verb.dep not in ("compound", "amod", "nsubj", "nmod")
    lead = {word.lower for word in parse[before.i + 1 : verb.i]}
    if verb.dep == "ROOT" or lead & {"please", "so"} or ("do" in lead and not lead & {"and", "or", "but"}):
        return True
    return before.text != "," and (verb.dep != "conj" or not lead & {"and", "or"})


def _has_main_clause(stretch: Parse) -> bool:
    """Whether a finite verb stands in a part that no subordinator opens."""
    subordinate = False
    for word in stretch:
        if word.lower in SUBORDINATORS or word.tag in ("WDT", "WP", "WRB"):
            subordinate = True
        elif word.text == ",":
            subordinate = False
        elif is_finite(word) and not subordinate and word.dep in ("ROOT", "ccomp", "aux", "auxpass"):
            return word.lower != "do" and word.head.dep != "relcl"
    return False


def _looks_imperative(parse: Parse, word: Word) -> bool:
    after = word_at(parse, word.i + 1)
    if not can_be(word.lower, "verb") or is_hyphenated(parse, word) or _is_inside_phrase(parse, word):
        return False
    if (word.lower in _NOT_COMMANDS and after.lower != "up") or after.lower == "of":
        return False
    if not (after.text in (ATOM, "#") or after.text.lstrip("@#")[:1].isalnum()):
        return False
    if _has_object(parse, word):
        return True
    is_only_verb = not (can_be(word.lower, "noun") or can_be(word.lower, "adj"))
    if is_only_verb and word_at(parse, after.i + 1).lower in SUBORDINATORS:  # "Install updates if needed."
        return True
    return (is_only_verb or word.lower in _COMMANDS or after.text == ATOM) and not _is_subject(parse, word)


def _has_object(parse: Parse, word: Word) -> bool:
    """An atom proves nothing, because it can also follow a noun."""
    after = word_at(parse, word.i + 1)
    return can_be(word.lower, "verb") and after.lower in _OBJECT_OPENERS and after.text != ATOM


def _is_inside_phrase(parse: Parse, word: Word) -> bool:
    """After a comma, the word can be a name, or part of a series before the main verb."""
    if word_at(parse, word.i - 1).text == "," and word.text.istitle():
        return True
    is_in_series = word.i > 0 and word.dep in ("conj", "appos")
    return is_in_series and any(above.dep == "ROOT" and above.i > word.i for above in word.ancestors())


def _is_subject(parse: Parse, opener: Word) -> bool:
    """Whether a finite verb follows in the same clause: "Log files rotate"."""
    for word in parse[opener.i + 1 :]:
        if word.tag in ("WDT", "WP") and word.i > opener.i + 1:  # "Open files that change will reload."
            return any(later.dep == "ROOT" and later.with_dep(*SUBJECTS) for later in parse[word.i + 2 :])
        if word.lower in SUBORDINATORS or word.text in CLAUSE_BREAKS - {"(", ")"} or word.tag in ("WP", "WRB"):
            return False
        if word.lower in ("you", "we"):
            return False
        if is_finite(word) and word.dep not in ("relcl", "acl", "amod", "conj"):
            return True
    return False
