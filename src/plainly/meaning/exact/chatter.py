"""The rewrite is the passage and nothing else: no talk about it, no answer to it, and no cut."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.exact.wording import Wording

_TALK = re.compile(
    r"(?:^|(?<=[.!?:] )|(?<=\())(?:"
    r"(?:sure|certainly|of course|okay|ok|absolutely|got it|understood|yes|yep|no problem|sorry)(?=[,.!:])|"
    r"here(?: is|'s| are) (?:the|a|an|my|your)\b[^.:\n]{0,60}(?:version|text|passage|rewrite|sentence|paragraph)|"
    r"(?:rewrite|rewritten|revised|simplified|edited|corrected|new|plain|output|answer|changes)(?: \w+){0,2}:|"
    r"as an ai|i(?: am|'m) (?:sorry|unable)|i apologize|i (?:cannot|can't) (?:help|rewrite|assist)|"
    r"(?:i )?hope (?:this|that|it)\b|let me know if|(?:would|do) you (?:like|want) me)|"
    r"\b(?:simplified technical english|asd-ste\w*|(?:active|passive) voice|word count|"
    r"this (?:version|rewrite) (?:keeps|follows|preserves|is (?:shorter|simpler|easier|clearer))|"
    r"(?:style|writing) rules|the (?:passage|original) (?:says|does not|did not)|i left (?:it|the \w+) (?:out|"
    r"unchanged)|"
    r"(?:original|rewritten|revised|simplified) (?:text|passage|sentence|meaning|version)s?|"
    r"i (?:have )?(?:rewr\w+|simplified|split|shortened|kept) (?:the|your|this) "
    r"(?:long )?(?:text|passage|sentence)s?)\b",
    re.IGNORECASE | re.MULTILINE,
)
_FENCE = re.compile(r"^\s*(?:```|~~~)", re.MULTILINE)
_FULL_STOP = re.compile(r"[.!?:\ufffc][\"')\]]*$")
_ASKS = re.compile(r"\?|\b(?:please|tell|ask|question|want to know|wonder)", re.IGNORECASE)
_OFFERS_MORE = re.compile(r"\b(?:(?:Do|Would) you|(?:Shall|Should|Can) I)\b[^.?]*\?$")
_PROMISES = re.compile(r"\b(?:I|we) (?:will|can)\b|\bI'll\b")


def check(old: Wording, new: Wording) -> Iterator[Breach]:
    if _FENCE.search(new.raw) and not _FENCE.search(old.raw):
        yield Breach("chatter", "The rewrite stands in a code fence. Give only the passage.")
    if not re.search(r"\w|\ufffc", new.text):
        if re.search(r"\w", old.text):
            yield Breach("chatter", "The rewrite has no text.")
        return
    talk = None if _TALK.search(old.text) else _TALK.search(new.text)
    if talk and not _moves_to_the_front(talk[0], old.text):
        yield Breach("chatter", f"The rewrite added the remark {quoted(talk[0])}. Give only the passage.")
    if old.text.endswith((".", "!", "?")) and not new.parts[-1].marker and not _FULL_STOP.search(new.text):
        yield Breach("chatter", f"The rewrite stops in the middle of a sentence, at {quoted(new.text[-30:])}.")
    if new.text.endswith("?") and not _ASKS.search(old.text) and _OFFERS_MORE.search(new.text):
        yield Breach("chatter", "The rewrite added a question to the reader. Give only the passage.")
    if "?" in old.text and not _ASKS.search(new.text) and _PROMISES.search(new.text) and not _PROMISES.search(old.text):
        yield Breach("chatter", "The rewrite answers the question of the passage. Keep it as a question.")


def _moves_to_the_front(remark: str, old_text: str) -> bool:
    """The author's "of course" has the form of a remark when it opens a sentence and gets its comma."""
    return " " in remark and remark.casefold() in old_text.casefold()
