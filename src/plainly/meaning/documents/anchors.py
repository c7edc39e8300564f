"""A heading that gets other words gets another anchor, and the links to the old one break."""

import re
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote

from plainly.meaning.breach import Breach, Comparison, quoted
from plainly.meaning.documents.edition import Edition
from plainly.meaning.documents.pairing import Counterparts
from plainly.meaning.documents.segments import Segment
from plainly.oracle.authorship.references import key_of, links_within
from plainly.oracle.finding import Edit
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span

_OWN_ANCHOR = re.compile(
    r"\{:? ?#([\w-]+)[^{}]*+\}|\b(?:id|name)=[\"']([^\"'<>]++)|^[ \t]*+\.\. _`?([^:`\n]++)`?:[ \t\r]*$|^\(([\w-]++)\)="
    r"|^\[\[([\w:.-]++)(?:,.*)?\]\][ \t\r]*$|^\[[\w.%-]*+#([\w:-]++).*\][ \t\r]*$",
    re.MULTILINE,
)
_WRAP = re.compile(r"[\r\n]\s*")
_REACH = 200


class _Anchors:
    """What the links inside one edition point to, and what they can point to. Each name is a `key_of`."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self.source = edition.document.source

    @cached_property
    def links(self) -> dict[str, list[Span]]:
        found: dict[str, list[Span]] = {}
        for span in links_within(self.source, self._edition.document.path):
            found.setdefault(key_of(unquote(span.of(self.source))), []).append(span)
        return found

    @cached_property
    def targets(self) -> set[str]:
        own = {key_of("".join(groups)) for groups in _OWN_ANCHOR.findall(self.source)}
        return own | set(map(self.of_heading, self._edition.segments))

    def of_heading(self, segment: Segment) -> str:
        """The anchor that the words give, or nothing if this is no heading or if it sets another anchor."""
        if not segment.block or not self._edition.position(segment).heading or _OWN_ANCHOR.search(segment.key):
            return ""
        return key_of(Sentence(segment.block.prose, segment.block, self.source).shown())

    def has_own(self, heading: Segment) -> bool:
        """Whether an anchor stands right above a heading."""
        start = heading.span.start
        anchors = list(_OWN_ANCHOR.finditer(self.source, max(start - _REACH, 0), start))
        return bool(anchors) and not key_of(self.source[anchors[-1].end() : start].replace("</a>", ""))


class Renames:
    """The headings whose anchor the page no longer has."""

    def __init__(self, old: Edition, new: Edition, changes: Iterable[Counterparts]) -> None:
        self._old, self._new = _Anchors(old), _Anchors(new)
        self._titles_are_exact = old.document.format.links_by_title
        changes = changes if old.document.format.has_heading_anchors else ()
        self._renamed = {
            olds[0].span: (olds[0], news[0])
            for olds, news, _ in changes
            if len(olds) == len(news) == 1
            and (was := self._old.of_heading(olds[0]))
            and not self._is_found(was, olds[0], news[0])
        }

    def _is_found(self, anchor: str, was: Segment, now: Segment) -> bool:
        names = (span.of(self._new.source) for span in self._new.links.get(anchor, ()))
        return anchor in self._new.targets and not (self._titles_are_exact and was.key != now.key and was.key in names)

    def verdict(self, change: Counterparts) -> Comparison:
        if not change.olds or change.olds[0].span not in self._renamed:
            return Comparison()
        was, now = self._renamed[change.olds[0].span]
        title = quoted(was.key)
        if self._old.of_heading(was) in self._new.links:
            return Comparison(exact=[Breach("link", f"The rewrite renamed {title}, and a link still points to it.")])
        if self._new.has_own(now):
            return Comparison()
        return Comparison(to_review=[f"The heading {title} has a new anchor, so a link from another page can break."])

    def to_old_links(self) -> list[Edit]:
        """They give each link that followed a renamed heading its old name. Such a link is no change."""
        edits = {}
        for heading, new_heading in self._renamed.values():
            was, now = self._old.of_heading(heading), self._new.of_heading(new_heading)
            if was in self._old.links and now not in self._old.links:
                name = " ".join(self._old.links[was][0].of(self._old.source).split())
                for span in self._new.links.get(now, ()):
                    wrap = _WRAP.search(self._new.source, *span)  # It stays, so that no line gets another number.
                    edits[span] = Edit(span, name.replace(" ", wrap[0], 1) if wrap else name)
        return list(edits.values())
