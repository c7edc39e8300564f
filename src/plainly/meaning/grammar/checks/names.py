"""Each name of a person, a product or a place survives, and none is invented."""

from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Token
from plainly.oracle.language.lexicon import can_be, verb_of, words

# A writer supplies these as the subject of an active sentence, or spells them out. Another check reads the key words.
_COMMON = words("i api ci cli ui pr id ok url faq fyi asap note warning caution must should may not shall")


def check(old: View, new: View) -> Iterator[Breach]:
    for view, message in ((old, "The rewrite lost the name {}."), (new, "The rewrite added the name {}.")):
        known = {_bare(token.text) for token in view.other.tokens}
        initials = "".join(token.text[0] for token in view.other.tokens if token.kind == "word").lower()
        for token in view.own.tokens:
            is_spelled_out = token.text.isupper() and token.word.lower in initials
            if _is_name(token) and _bare(token.text) not in known and not is_spelled_out:
                yield Breach("name", message.format(quoted(token.text)))


def _bare(text: str) -> str:
    return text.lower().strip("`.").removesuffix("s")


def _is_name(token: Token) -> bool:
    word = token.word
    if (
        token.kind != "word"
        or not token.is_term
        or not word.text[0].isupper()
        or token.is_free
        or _bare(word.text) in _COMMON
    ):
        return False
    before = token.statement.words[: word.i]
    if any(earlier.text[0].isalnum() or earlier.text == "\ufffc" for earlier in before) and before[-1].text != ":":
        return not token.statement.text.isupper()
    # At the start of a sentence, the capital proves nothing.
    is_known = verb_of(word.lower) or any(can_be(form, part) for form in token.forms for part in ("noun", "adj"))
    return word.pos in ("PROPN", "NOUN") and not is_known and word.tag != "NNS"
