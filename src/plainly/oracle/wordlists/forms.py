"""The forms to look for. This must be quick, so it uses no dictionary, and it can give forms that do not exist."""

import re
from itertools import product

_CHOICE = re.compile(r"\(([^()]*)\)")
_IRREGULAR_PAST = {
    "begin": "began begun",
    "blow": "blew blown",
    "bring": "brought",
    "choose": "chose chosen",
    "come": "came",
    "dig": "dug",
    "dive": "dove",
    "do": "did done",
    "find": "found",
    "get": "got gotten",
    "give": "gave given",
    "go": "went gone",
    "hang": "hung",
    "have": "had",
    "hold": "held",
    "keep": "kept",
    "leave": "left",
    "make": "made",
    "run": "ran",
    "send": "sent",
    "show": "shown",
    "spin": "spun",
    "stand": "stood",
    "take": "took taken",
    "tear": "tore torn",
    "throw": "threw thrown",
    "undertake": "undertook undertaken",
}


def phrases_of(pattern: str) -> list[str]:
    """Each phrase that a key such as "it is (worth noting|notable) (that|)" stands for."""
    choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(_CHOICE.split(pattern))]
    return [" ".join("".join(parts).split()) for parts in product(*choices)]


def with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def verb_forms(verb: str) -> dict[str, str]:
    """The Penn Treebank tag of each form. VBD stands for the past participle too."""
    stems = [verb.removesuffix("e"), *([verb + verb[-1]] if re.search(r"[aeiou][^aeiouwxy]$", verb) else [])]
    past = [verb[:-1] + "ied"] if re.search(r"[^aeiou]y$", verb) else [stem + "ed" for stem in stems]
    return {
        **dict.fromkeys([*past, *_IRREGULAR_PAST.get(verb, "").split()], "VBD"),
        **dict.fromkeys([stem + "ing" for stem in stems], "VBG"),
        "has" if verb == "have" else with_s(verb): "VBZ",
        verb: "VB",
    }
