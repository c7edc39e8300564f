"""Reads the tags in the answer of a writer. Text outside the tags is chatter, and it is dropped."""

import html
import re
from typing import NamedTuple

from plainly.rewrite_loop.attempt.tasks import OUR_TAGS
from plainly.rewrite_loop.referee.leaving import Plea
from plainly.rewrite_loop.referee.state import OPTIONAL
from plainly.writer_protocol import Request

# A quoted value ends before the next attribute or the end of the tag, so it can hold quotation marks.
_ATTRIBUTE = re.compile(r"""\s+(\w+)\s*=\s*(?:"(.{0,2000}?)"|'(.{0,2000}?)'|([^\s"'<>/]+))(?=\s+\w+\s*=|\s*/?>)""")
_TAG_START = re.compile(r"<((rewrite|leave)(?:-\d+)?)\s")
_TAG_END = re.compile(r"\s*(/?)>")
_QUOTED_CHARACTERS = 40
_PASSAGE_TAGS = re.compile(r'\A<passage id="\w+">|</passage>\Z')


class Submission(NamedTuple):
    texts: dict[str, str]  # By the id of the passage.
    pleas: list[Plea]


def read_tags(answer: str) -> tuple[Submission, list[str]]:
    """The second value has the start of each tag that is not whole."""
    found, broken, position = Submission({}, []), [], 0
    while start := _TAG_START.search(answer, position):
        values, body, position = _tag_at(answer, start)
        if body is not None and start[2] == "rewrite" and "id" in values:
            found.texts[values["id"]] = body
        elif body is not None and start[2] == "leave" and values.keys() >= {"id", "words"}:
            found.pleas.append(Plea(values["id"], html.unescape(values["words"]), body or values.get("why", "")))
        else:
            broken.append(answer[start.start() : start.end() + _QUOTED_CHARACTERS].partition("\n")[0])
    return found, broken


def _tag_at(answer: str, start: re.Match[str]) -> tuple[dict[str, str], str | None, int]:
    """Its attributes, its body and its end. The body is None if the tag is not closed before the next of its kind."""
    values, position = {}, start.end() - 1
    while attribute := _ATTRIBUTE.match(answer, position):
        values[attribute[1]], position = attribute[2] or attribute[3] or attribute[4] or "", attribute.end()
    if not (end := _TAG_END.match(answer, position)):
        return values, None, start.end()
    if end[1]:
        return values, "", end.end()
    closing = re.compile(rf"</{start[1]}>|<{start[1]}\s").search(answer, end.end())
    if closing and closing[0].startswith("</"):
        return values, answer[end.end() : closing.start()].strip(), closing.end()
    return values, None, closing.start() if closing else len(answer)


def read_answer(request: Request, answer: str) -> Submission:
    """Only what it says on the passages of the request."""
    # Small models often use no tag, or that of the request. With one passage the answer is still clear.
    bare = _PASSAGE_TAGS.sub("", answer.strip()).strip()
    failing = [key for key in request.passages if not key.startswith(OPTIONAL)]
    if len(failing) == 1 and bare and not OUR_TAGS.search(bare):
        return Submission({failing[0]: bare}, [])
    (texts, pleas), _ = read_tags(answer)
    return Submission(
        {key: text for key, text in texts.items() if key in request.passages},
        [plea for plea in pleas if plea.id in request.passages],
    )
