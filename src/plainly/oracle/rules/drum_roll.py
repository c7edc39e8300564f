import re
from collections.abc import Iterator

from plainly.oracle.language.lexicon import any_of, up_to, words
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_SUSPENSE = any_of(
    words("""
    awkward bad beautiful best big biggest bitter blunt brutal clever cold cool core craziest crazy crucial deeper dirty
    fun funny golden good grand hard hard-won hardest harsh hidden honest inconvenient inescapable interesting key
    killer little magic nasty neat painful plain real sad scary shocking short simple sneaky stark strange strangest
    subtle surprising tricky true ugly ultimate uncomfortable unspoken weird wild wildest worst
""")
)
_TEASER = any_of(
    words("""
    beauty breakthrough catch clincher confession crux culprit epiphany gotcha insight irony kicker lesson magic moral
    payoff punchline reality reveal revelation rub surprise takeaway trick truth twist upshot verdict wrinkle
""")
)
# Such a noun labels a fact in plain prose too, so it needs a word of suspense.
_LABEL = any_of(
    words("""
    answer bit cause challenge conclusion cost danger deal detail difference fact fix idea issue moment mystery news
    part point problem question reason risk rule secret solution story thing trouble version win
""")
)
_VERDICT = any_of(
    words("""
    blunt brutal clear easy embarrassing huge humbling mundane obvious plain shocking simple sobering stark
    straightforward striking subtle surprising telling this unmistakable
""")
)
_PROMISE = rf"(?:(?:{_SUSPENSE} ){{0,2}}(?:{_TEASER}|bottom line|heart of the matter)|(?:{_SUSPENSE} ){{1,2}}{_LABEL})"
_FORMS = [
    # It points to what follows.
    rf"(?:here|there)(?:'s| is| comes| lies) (?:the|my|a|one|our) (?:{_PROMISE}|thing|deal|secret|problem){up_to(6)}",
    rf"(?:here|this|that)(?:'s| is) where{up_to(4)} (?:gets?|becomes?|shines?){up_to(2)}",
    rf"here(?:'s| is) (?:why(?: \w+ matters)?|what{up_to(3)} (?:matters|surprised|interesting|really){up_to(6)})",
    rf"(?:here(?:'s| is) )?(?:what|the {_LABEL}(?: that)?) (?:nobody|no one|everyone|most \w+){up_to(7)}",
    # The subject promises a point, and the rest only comments on it.
    rf"(?:the|my|our|one) {_PROMISE}(?: (?:is|was|here|of|from|in|about|that|though|turns|runs|lies){up_to(6)})?",
    rf"(?:(?:the|my|our) (?:root )?{_LABEL}|what(?! \w+ (?:do|does|need|want))){up_to(8)}"
    rf" (?:is|was|to be)(?: almost)?(?: \w+ly)? {_VERDICT}",
    rf"(?:the|my|our) {_LABEL} (?:(?:might|may|will) (?:shock|surprise) you|(?:is|was) hiding{up_to(4)})",
    rf".{{0,50}}\b(?:to|for|came|comes|found|is|even|reach|leaves|with|now,?) (?:the|one|an?) {_PROMISE}",
    r".{0,30}\bthe moment you(?:'ve| have) (?:all )?been waiting for",
    # It counts to one.
    r"(?:.{0,60}\b(?:to|on|in|with|is|just|only|us) )?(?:one|a single) (?:(?:simple|small|little|tiny|big) )?"
    r"(?:word|thing|idea|insight|truth|principle|realization|catch)",
    r"there(?:'s| is| was) (?:just|only) one (?:(?:small|little|tiny|big) )?(?:problem|catch|snag|issue|wrinkle)",
    rf"one{up_to(3)} (?:is (?:certain|clear|for sure)|stands|stood|matters|changes everything){up_to(4)}",
    r"if you (?:only )?(?:remember|take away|take|learn|read) (?:only |just )?(?:one|nothing)\b.{0,50}",
    rf"(?:it|this|everything)(?: all)? (?:boils|comes|came) down to{up_to(3)}",
    # The author clears their throat.
    r"I(?:'ll| will| want to|'m going to) (?:be (?:\w+ly )?(?:blunt|honest|frank|direct|clear|transparent)"
    r"|cut to the chase|level with you)\b.{0,20}",
    r"(?:wait for it|get this|guess what|drum ?roll|brace yourself|mark my words|pro tip|fun fact)\b.{0,30}",
    r"bottom line|plot twist|spoiler(?: alert)?|hot take|real talk|news ?flash|reality check|long story short",
    r"simply put|put (?:simply|bluntly)|make no mistake|to be (?:blunt|honest|frank)|think about it|you guessed it",
    r"a word to the wise|consider this(?: your \w+)?|(?:that's when )?it (?:hit|dawned on|struck) me",
    r".{0,20}it gets (?:better|worse)|.{0,40}(?:can't|cannot) stress this enough",
]
_DRUM_ROLL = rf"(?i)\W*(?:(?:and|but|so|now|yet|then),? ){{0,2}}(?P<roll>{'|'.join(_FORMS)})"
_STANDS_ALONE = re.compile(r"(?i)\W*(?:(?:and|but|so|now),? )?(?:here|this is where|that's where)\b")
_LONGEST = 110


def _lead_in(text: str) -> str:
    """The words before the colon. A drum roll that points to what follows can be a whole sentence too."""
    before, colon, after = text[:_LONGEST].partition(": ")
    if colon and re.search(rf"[\w{ATOM}]", after):
        return before
    return text[:-1] if len(text) < _LONGEST and text.endswith(".") and _STANDS_ALONE.match(text) else ""


@rule("drum-roll", Sentence, levels="WWWWE", is_habit=True, trigger=_lead_in, word_list=True)
def drum_roll(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """State the point with no drum roll before it.

    A lead-in such as "here's the thing" promises a fact and gives none. A lead-in that names what follows passes, and
    so does one before a list or code.

    Bad: Here's the thing: the cache key has no locale.
    Good: The cache key has no locale.
    """
    if roll := re.fullmatch(_DRUM_ROLL, _lead_in(sentence.text)):
        start, end = roll.span("roll")
        yield Problem(sentence.span(start, end), f'Drop the drum roll "{sentence.shown(start, end)}". State the point.')
