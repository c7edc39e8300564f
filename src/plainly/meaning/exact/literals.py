"""Code, links, paths, tags and quotations survive exactly, and none is invented."""

import re
from collections import Counter
from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.exact.wording import Literal, Wording

_BOLD_OR_NAME = re.compile(r"(?<!\w)__[a-z]+__(?!\w)")
_KEY_WORD = re.compile(
    r"\b(?:(?:MUST|SHALL|SHOULD)(?: NOT)?|(?:NOT )?RECOMMENDED|REQUIRED|OPTIONAL|MAY)\b",
)


def check(old: Wording, new: Wording, page: str | None) -> Iterator[Breach]:
    before, after = old.atoms + old.silent, new.atoms + new.silent
    old_counts, new_counts = (Counter(literal.value for literal in side) for side in (before, after))
    in_code = {literal.value for literal in after if literal.kind == "code"}
    old_words, new_words = (set(re.findall(r"[\w-]+", one.text)) for one in (old, new))
    for literal in (one for one in before if not one.is_licensed):
        if (
            literal.kind == "code"
            and literal.value not in in_code
            and (literal.value in new_counts or literal.value in new_words)
        ):
            yield _breach(literal, "The rewrite lost the code marks of {}.")
        elif literal.value not in new_counts:
            yield _breach(literal, "The rewrite lost {}.")
    for literal in (one for one in after if one.value not in old_counts and not one.is_licensed):
        # The check of the names reads a name that can be from elsewhere in the page.
        is_in_page = stands_in(page, literal.value) if page else not old_counts.keys() - new_counts
        is_known = literal.kind in ("code", "bare") and (literal.value in old_words or is_in_page)
        if not is_known:
            yield _breach(literal, "The rewrite added {}, which is not in the source.")
    for name in _BOLD_OR_NAME.findall(old.raw):
        if name not in new.raw and name.strip("_") not in new_words:
            yield _breach(Literal("bare", name), "The rewrite lost {}.")
    yield from _replaced_repeats(old.silent, old_counts, new_counts)
    yield from _traded_links(old, new)
    yield from _key_words(old, new)


def stands_in(page: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", page, re.IGNORECASE))


def _breach(literal: Literal, message: str) -> Breach:
    shown = f"the link target {quoted(literal.text.strip(' ()[]<>`_,'))}" if literal.link_text else quoted(literal.text)
    return Breach("code" if literal.kind == "bare" else literal.kind, message.format(shown))


def _replaced_repeats(silent: list[Literal], old_counts: Counter[str], new_counts: Counter[str]) -> Iterator[Breach]:
    """A repeat can come or go with a split or a pronoun. But each link and tag has a job of its own."""
    for literal in silent:
        if 0 < new_counts[literal.value] < old_counts[literal.value]:
            yield _breach(literal, "The rewrite lost one use of {}.")


def _traded_links(old: Wording, new: Wording) -> Iterator[Breach]:
    targets: dict[str, set[str]] = {}
    for link in old.silent:
        targets.setdefault(_link_words(link), set()).add(link.value)
    known = {link.value for link in old.silent}
    for link in new.silent:
        if link.link_text and link.value in known and link.value not in targets.get(_link_words(link), known):
            yield Breach("link", f"The rewrite gives {quoted(link.link_text)} the target of another link.")


def _link_words(link: Literal) -> str:
    return " ".join(word for word in link.link_text.lower().split() if word not in ("the", "a", "an"))


def _key_words(old: Wording, new: Wording) -> Iterator[Breach]:
    before, after = (Counter(_KEY_WORD.findall(passage.text)) for passage in (old, new))
    for word in before:
        if word not in after or (after[word] < before[word] and after - before):
            yield Breach("obligation", f'The rewrite lost the key word "{word}".')
    for word in after:
        if word not in before:
            yield Breach("obligation", f'The rewrite added the key word "{word}", which is not in the source.')
