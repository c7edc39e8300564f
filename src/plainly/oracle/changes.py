"""Tells the findings that a change adds from the old ones. The write gate and `--diff` both use it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from plainly.oracle.finding import Finding

_SAME_SENTENCE = 0.5
_SAME_SIDE_WORDS = 4
_MOST_COMPARISONS = 50


def added_findings(old: Sequence[Finding], new: Sequence[Finding]) -> list[Finding]:
    """An old finding stays old when its sentence moves, wraps differently, or keeps one half."""
    unmatched = Counter(identity(finding) for finding in old)
    changed = []
    for finding in new:
        if unmatched[identity(finding)]:
            unmatched[identity(finding)] -= 1
        else:
            changed.append(finding)

    edited: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for rule, words, context in unmatched.elements():
        edited[rule, words].append(context)
    return [finding for finding in changed if not _take_similar(finding, edited[identity(finding)[:2]])]


def identity(finding: Finding) -> tuple[str, str, str]:
    """The rule, the words and the sentence: what stays the same when lines move."""
    if finding.whole_text and not _checks_directives(finding.rule):
        return finding.rule, "", ""
    words = "" if finding.words == finding.context else finding.words.casefold()
    return finding.rule, words, finding.context.casefold()


def _checks_directives(rule_id: str) -> bool:
    from plainly.oracle.rules import bundled_rules  # Few findings get here, and a cached run loads no rule.

    return any(rule.checks_directives for rule in bundled_rules() if rule.id == rule_id)


def _take_similar(finding: Finding, sentences: list[str]) -> bool:
    _, at_fault, sentence = identity(finding)
    for index, old in enumerate(sentences[:_MOST_COMPARISONS]):
        if _share_words(old, sentence, at_fault) or _share_a_side(old, sentence, at_fault):
            del sentences[index]
            return True
    return False


def _share_words(old: str, new: str, at_fault: str) -> bool:
    # Each of the sentences has the words at fault, so those show no likeness.
    first, second = (set(sentence.split()) - set(at_fault.split()) for sentence in (old, new))
    return len(first & second) >= _SAME_SENTENCE * max(len(first), len(second))


def _share_a_side(old: str, new: str, at_fault: str) -> bool:
    """An edit of all that follows a semicolon does not touch that semicolon."""
    sides = zip(old.partition(at_fault)[::2], new.partition(at_fault)[::2], strict=True) if at_fault else ()
    return any(first == second and len(first.split()) >= _SAME_SIDE_WORDS for first, second in sides)
