import re
from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_CONTRACTION = re.compile(
    r"(?<![\w-])(?:(\w+?)(n't)|(\w+)('re|'ve|'ll|'d|'m)|(it|that|there|here|what|who|he|she|let|where|how)('s))\b", re.I
)
_ENDINGS = {"n't": " not", "'re": " are", "'ve": " have", "'ll": " will", "'m": " am"}
_IRREGULAR = {"can't": "cannot", "won't": "will not", "shan't": "shall not"}


@rule("contraction", Sentence, levels="EEEE", fixes="both", trigger=lambda text: "'" in text)
def contraction(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Write each word in full.

    A reader can miss the "not" in a contraction, and some contractions have two meanings.

    Bad: The agent doesn't retry.
    Good: The agent does not retry.
    """
    for match in _CONTRACTION.finditer(sentence.text):
        host, ending = filter(None, match.groups())
        span, message = sentence.span(*match.span()), f'Write "{match[0]}" in full.'
        if ending.lower() not in _ENDINGS or host.lower() == "ai" or sentence.text.endswith("?"):
            yield Problem(span, message)
            continue
        full = match[0][0] + _IRREGULAR.get(match[0].lower(), host + _ENDINGS[ending.lower()])[1:]
        yield Problem(span, message, [sentence.replace(*match.span(), full.upper() if ending.isupper() else full)])
