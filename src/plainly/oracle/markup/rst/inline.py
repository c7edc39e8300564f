"""The inline markup of reStructuredText, in the form that `paragraph_of` takes."""

import re

_OPENS = r"(?<![^\s'\"(\[{<:/\-‘“«–—])"
_CLOSES = r"(?![^\s'\")\]}>:/\-.,;!?\\’”»–—])"
_ROLE_NAME = r":[A-Za-z][\w.+:-]{0,60}:"

LITERAL = r"``(?=\S)(?:[^`]|`(?!`))*+``+"
ROLE = rf"{_ROLE_NAME}`[^`]*+`"

MARKUP = re.compile(
    "|".join(
        [
            rf"(?P<atom1>{LITERAL})",
            r":strong:`(?P<bold1>[^`]++)`",
            r":emphasis:`(?P<italic1>[^`]++)`",
            r":(?:ref|doc|term|numref):`(?P<link1>[^`<]*[^`<\s])\s+<[^`<>]*+>`",
            rf"(?P<atom2>{ROLE})",
            rf"{_OPENS}`(?P<link2>[^`<]*[^`<\s])\s+<[^`<>]*+>`__?",
            # The text of a named reference is also its target, so no fix can change it.
            rf"(?P<atom3>(?:{_OPENS}|(?<=_))`[^`]++`(?:__?|{_ROLE_NAME})?)",
            rf"{_OPENS}\*\*(?P<bold2>(?![\s,)])[^*]++)(?<!\s)\*\*{_CLOSES}",
            rf"{_OPENS}\*(?P<italic2>(?![\s,)'\"])[^*`]++)(?<![\s\\])\*{_CLOSES}",
            rf"(?P<atom4>{_OPENS}\|(?!\s)[^|]++(?<!\s)\|_{{0,2}}{_CLOSES})",
            r"(?P<hidden1>(?:\\?\s)?\[[\w#*.-]{1,60}\]_(?!\w))",
            rf"(?P<atom5>(?<![\w.-])[^\W_]++(?:[._-][^\W_]++)*+__?{_CLOSES})",
            r"(?P<hidden2>\\\s)",
            r"\\(?P<escape1>[^\w\s]|_)",
            r"(?P<hidden3>(?<!\S)::\Z)",
            r"(?P<escape2>:):\Z",
        ]
    )
)
