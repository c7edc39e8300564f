"""Makes Markdown drafts that no cache has seen, as an agent writes them."""

import random
import string

_NOUNS = """cache server worker queue parser request token index client record schema socket buffer router manifest
snapshot replica session archive scheduler""".split()  # noqa: SIM905
_VERBS = "load start check clear return open select record".split()  # noqa: SIM905
_SENTENCES_IN_PARAGRAPH = 4
# Half of the words of real docs are in sentences that need the parser, and so are those of the first four frames.
_FRAMES = (
    "The {0} is {verb}ed by the {1} of {name} before the first {2} arrives.",
    "If the {0} of {name} has {verb}ed the {1}, the {2} waits for the next {3}.",
    "While the {0} is {verb}ing the {1}, {name} keeps each {2} in memory.",
    "A {0} that {name} cannot read is {verb}ed again, and the {1} gets an error.",
    "Each {0} of {name} has one {1}, and the {2} {verb}s it at the start.",
    "To {verb} the {0}, run `{name} --{1}` in the folder of the {2}.",
    "The {0} {verb}s one {1} for each {2}, so {name} needs no other {3}.",
    "See [the {0}](https://example.com/{name}) for the limits of a {1} and of its {2}.",
)


def new_draft(words: int, chance: random.Random) -> str:
    """Each sentence has an invented name, so the vocabulary of the parser grows as it does in real use."""
    sentences: list[str] = []
    count = 0
    while count < words:
        name = "".join(chance.choices(string.ascii_lowercase, k=7))
        frame = _FRAMES[len(sentences) % len(_FRAMES)]
        sentences.append(frame.format(*chance.sample(_NOUNS, 4), verb=chance.choice(_VERBS), name=name))
        count += len(sentences[-1].split())
    starts = range(0, len(sentences), _SENTENCES_IN_PARAGRAPH)
    return "\n\n".join(" ".join(sentences[start : start + _SENTENCES_IN_PARAGRAPH]) for start in starts) + "\n"
