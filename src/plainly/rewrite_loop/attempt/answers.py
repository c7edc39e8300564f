"""Reads the tags in the answer of a writer. Text outside the tags is chatter, and it is dropped."""

import html
import re
from typing import NamedTuple

from plainly.rewrite_loop.attempt.tasks import OUR_TAGS
from plainly.rewrite_loop.referee.leaving import Plea
from plainly.rewrite_loop.referee.state import OPTIONAL
from plainly.writer_protocol import Request

_ID = r"""id\s*=\s*["']?(\w+)["']?"""
_WORDS = r"""words\s*=\s*["']([^\n]{1,2000}?)["']"""
_OPENING_TAG = re.compile(rf"<(rewrite(?:-\d+)?)\s+{_ID}\s*>|<(leave(?:-\d+)?)\s+{_ID}\s+{_WORDS}\s*>")
_PASSAGE_TAGS = re.compile(r'\A<passage id="\w+">|</passage>\Z')


class Submission(NamedTuple):
    texts: dict[str, str]  # By the id of the passage.
    pleas: list[Plea]


def read_tags(answer: str) -> Submission:
    found, position = Submission({}, []), 0
    while opening := _OPENING_TAG.search(answer, position):
        position = answer.find(f"</{opening[1] or opening[3]}>", opening.end())
        if position < 0:
            break
        body = answer[opening.end() : position].strip()
        if opening[1]:
            found.texts[opening[2]] = body
        else:
            found.pleas.append(Plea(opening[4], html.unescape(opening[5]), body))
    return found


def read_answer(request: Request, answer: str) -> Submission:
    """Only what it says on the passages of the request."""
    # Small models often use no tag, or that of the request. With one passage the answer is still clear.
    bare = _PASSAGE_TAGS.sub("", answer.strip()).strip()
    failing = [key for key in request.passages if not key.startswith(OPTIONAL)]
    if len(failing) == 1 and bare and not OUR_TAGS.search(bare):
        return Submission({failing[0]: bare}, [])
    texts, pleas = read_tags(answer)
    return Submission(
        {key: text for key, text in texts.items() if key in request.passages},
        [plea for plea in pleas if plea.id in request.passages],
    )
