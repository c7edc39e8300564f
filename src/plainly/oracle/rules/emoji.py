import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.document import Paragraph
from plainly.oracle.finding import Edit
from plainly.oracle.literals import QUOTATION
from plainly.oracle.prose import ATOM, Prose
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet
from plainly.settings import Settings

# Pictures only. An arrow, a key cap, a plain tick and a copyright sign are text.
_PICTURE = (
    "[\U0001f1e6-\U0001f1ff\U0001f300-\U0001f64f\U0001f680-\U0001f6ff\U0001f7e0-\U0001f7eb\U0001f90c-\U0001f9ff"
    "\U0001fa70-\U0001faff⌚⌛⏩-⏳☔☕⚓⚡⚽⛔⛳✅✊✋✨❌❓❗❤⭐⭕]|[\u2139\u23ed-\u23fa\u25b6\u2600-\u27bf\u2b05-\u2b07]\ufe0f"
)
_SHORT_CODE = r":(?:rocket|sparkles|tada|fire|zap|boom|star2?|heart|muscle|bulb|100|raised_hands|point_right|wave|gem):"
_ONE = f"(?:{_PICTURE}|{_SHORT_CODE})[\ufe0f\u200d\u2640\u2642]*"
_RUN = re.compile(f"{_ONE}(?: ?{_ONE})*")
_HYPE = re.compile(f"[🚀✨🎉🔥💪🙌💯⚡🌟🥳💥🎯💡👉🤯😎🏆]|{_SHORT_CODE}")
_SIGNALS = re.compile("[✅❌✔✖☑⚠⛔🚫🛑❗❓ℹ🚧🔴🟢🟡🟠⭕\ufe0f ]+")
_TAKES_IT_AS_A_WORD = re.compile(r"\b(?:an?|the|as|is|are|or|like|of|by|for|add|shows?|becomes?),? $|[(=:>] ?$")
_IS_THE_SUBJECT = re.compile(r"\b(?:emojis?|icons?|symbols?|reactions?|react|unicode|characters?|glyphs?)\b", re.I)
_DEFINES_IT = re.compile(r" ?(?:[=:)]|- |(?:means|marks|indicates|is|for|shows)\b)")
_GOES_ON = re.compile(r" (?:an?|as|in|to|on|when|if)\b")
_MOST_TICKS = 3
_REACH = 12
_WORDS = re.compile(rf"[\w{ATOM}]")


@rule("emoji", Paragraph, levels="WWWWE", is_habit=True, fixes="unsafe")
def emoji(paragraph: Paragraph, settings: Settings) -> Iterator[Problem]:
    """Do not decorate text with emoji.

    A picture adds no fact, and a screen reader says its name aloud. An emoji that the sentence is about passes. So do
    a mark of status, a warning sign, and an emoji in the subject of a commit.

    Bad: The release is ready 🚀
    Good: The release is ready
    """
    prose = paragraph.block.prose
    if paragraph.block.role == "subject" or (prose.text.isascii() and ":" not in prose.text):
        return
    runs = list(_RUN.finditer(prose.text))
    if not runs or _IS_THE_SUBJECT.search(prose.text):
        return
    quotations = SpanSet(Span(*match.span()) for match in QUOTATION.finditer(prose.text))
    is_a_row_of_ticks = prose.text.count("✅") >= _MOST_TICKS
    for run in runs:
        is_a_signal = _SIGNALS.fullmatch(run[0]) and not is_a_row_of_ticks
        if not (is_a_signal or _is_a_word(prose.text, *run.span()) or quotations.contains(Span(*run.span()))):
            # Many authors use one as a bullet, or as a friendly sign.
            is_a_bullet = paragraph.block.role == "item" and not run.start()
            are_several = len(re.findall(_ONE, run[0])) > 1 + run[0].count("\u200d")
            is_minor = is_a_bullet or not (are_several or _HYPE.search(run[0]))
            fix = partial(_removal, prose, *run.span())
            yield Problem(prose.span(*run.span()), "Remove this emoji.", unsafe=fix, is_minor=is_minor)


def _is_a_word(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    stands_inside = before[-2:-1].islower() and _GOES_ON.match(after)
    return bool(stands_inside or _TAKES_IT_AS_A_WORD.search(before) or _DEFINES_IT.match(after))


def _removal(prose: Prose, start: int, end: int) -> Edits:
    """With one of the spaces around it."""
    text = prose.text
    if (
        start
        and text[start - 1] == " "
        and prose.ends[start - 1] == prose.starts[start]
        and not _WORDS.match(text, end)
    ):
        start -= 1
    elif text.startswith(" ", end) and prose.starts[end] == prose.ends[end - 1]:
        end += 1
    elif (start and text[start - 1] == " ") or text.startswith(" ", end):
        return ()  # Markup stands between the emoji and its space.
    return [Edit(prose.span(start, end), "")]
