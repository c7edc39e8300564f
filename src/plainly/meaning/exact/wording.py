"""A passage as the checks read it: its words, and the machine text that must survive. This needs no parse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from plainly.meaning.exact.quantities import Quantity, find_quantities
from plainly.meaning.version import Version
from plainly.oracle.literals import PLAIN_QUOTES, QUOTATION
from plainly.oracle.outline import Block
from plainly.oracle.prose import ATOM, STOP, Prose
from plainly.oracle.source import Span

# A rule can read these as words, but a rewrite must keep each letter.
_MACHINE_WORD = re.compile(
    "|".join(
        [
            rf"(?::[\w+.-]{{1,40}})+:{ATOM}|{ATOM}__?(?!\w)|\|\w[\w-]*\|",  # An RST role, link or substitution.
            r"\$?\{[^{}]*\}|%(?:\(\w+\))?[sd]\b",  # A placeholder.
            r"(?<![\]\w])\[(?![ xX]\])[^\[\]]++\]_?",  # A link whose target stands elsewhere.
            r"(?<![\w.])(?:v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+){2,}|\d+\.x)(?:[-+][a-z]+[\d.]*\d|/\d+)?(?!\w)",  # v1.2
            r"(?<![\w:-])(?:\d{4}-\d\d-\d\d(?:T[\d:]+Z?)?|\d+(?::\d+)+)(?!\w)",  # A date, a time or a ratio.
            r"(?<![\w.-])(?!(?i:e\.g|i\.e|a\.m|p\.m)\b)\w[\w-]++(?:\.[a-z][\w-]*+)++(?:/[\w/.-]*\w)?",  # setup.py
            rf"(?<![\w&])[#@$][^\W\d][\w/-]*+|(?<![\w&])#\d++|(?<![\w.)\]{ATOM}])\.[a-z]{{2,}}\b",  # @ada, #12, .env
            r"(?<![\w-])(?:[A-Z]++-\d++(?:-\d++)*|[A-Za-z]++\d\w*+(?:\.\d++)*|[a-z]++[A-Z]\w*+)",  # SEV-1, x86
            r"(?<![\w.])\d++[a-z]++\d\w*+|(?<!\w)[^\W_]++_(?!\w)",  # A short commit hash, or an RST link.
        ]
    )
)
_KINDS = {
    "code": r"`+[^`].*`|<(?:code|kbd|samp|var|tt)\b.*|\{@code.*",
    "quotation": r"[\"“'‘«「].*",
    "link": r"<\w+[:@].*|\[[^^].*",
    "markup": r"[<{$!:|%`[].*",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_UNSEEN = re.compile(r"```[\s\S]*?```|<[^<>]*+>|\{[^{}]*+\}+|\[[^\[\]]*+\]_?|[^\s<{\[]+")
_CARRIES_NOTHING = re.compile(r"[\W_]*|\d+[.)]|\[[xX]\]|</?(?:p|ul|ol|li|br|b|i|em|strong) ?/?>")
_NUMBERED = re.compile(r"(?:(?:\d|#)[.)]|^\.+)[ \t]+\Z", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Literal:
    kind: str  # The kind of its breach, or "bare" for machine text with no marks.
    text: str
    link_text: str = ""
    is_licensed: bool = False

    @property
    def value(self) -> str:
        """What must stay the same. The backticks and a stop inside a closing quote do not count."""
        if self.kind == "quotation":
            return f'"{self.text[1:-1].rstrip(".,;").translate(PLAIN_QUOTES)}"'
        if self.kind == "code":
            return self.text.strip("`").strip()
        # Another check finds a lost escape that matters.
        return self.text.strip("<>").replace("\\_", "_")


@dataclass(frozen=True, slots=True)
class Part:
    """A paragraph or a list item."""

    span: Span  # In `Wording.text`.
    marker: str  # "number", "bullet" or nothing.


@dataclass(frozen=True, slots=True)
class Wording:
    raw: str
    text: str  # One line for each part, with one ATOM for each of `atoms`.
    parts: list[Part]
    atoms: list[Literal]
    silent: list[Literal]  # Markup that a reader does not see as a word.
    quantities: list[Quantity]
    licensed: frozenset[int]  # The characters of `text` that a finding asks to remove or to write.


def read_wording(version: Version, unwanted: Sequence[Span] = (), wanted: Sequence[str] = ()) -> Wording:
    """Findings ask to remove the source in `unwanted`, and to write the phrases in `wanted`."""
    source = version.document.source
    text, parts, atoms = "", [], []
    licensed: set[int] = set()
    blocks = list(_blocks(version))
    for block, prose in blocks:
        prose = prose.substitute(QUOTATION, lambda _: ATOM).substitute(_MACHINE_WORD, lambda _: ATOM)
        own = {index for span in unwanted for index in range(prose.index_at(span.start), prose.index_at(span.end))}
        for atom in re.finditer(ATOM, prose.text):
            written = _on_one_line(prose.span(*atom.span()).of(source), block)
            kind = (found := _KIND.fullmatch(written)) and found.lastgroup
            atoms.append(Literal(kind or "bare", written, is_licensed=atom.start() in own or written in wanted))
        licensed |= {len(text) + index for index in own}
        is_numbered = _NUMBERED.search(source, max(block.span.start - 8, 0), block.span.start)
        marker = "" if block.role != "item" else "number" if is_numbered else "bullet"
        parts.append(Part(Span(len(text), len(text) + len(prose.text)), marker))
        text += prose.text.replace("−", "-") + STOP
    for phrase in wanted:
        found_places = re.finditer(rf"(?<!\w){re.escape(phrase)}", text, re.IGNORECASE)
        licensed |= {index for found in found_places for index in range(*found.span())}
    text = text.rstrip()
    quantities = [replace(one, is_loose=True) if one.span.start in licensed else one for one in find_quantities(text)]
    return Wording(version.text, text, parts, atoms, list(_silent(version, blocks)), quantities, frozenset(licensed))


def _blocks(version: Version) -> Iterator[tuple[Block, Prose]]:
    for span in version.spans:
        for block in version.document.outline.blocks_at(span):
            yield block, block.prose.slice(*map(block.prose.index_at, span))


def _silent(version: Version, blocks: list[tuple[Block, Prose]]) -> Iterator[Literal]:
    """The targets of links, and all other source that shows as no word."""
    source = version.document.source
    rest = {offset: source[offset] for span in version.spans for offset in range(*span)}
    for block, prose in blocks:
        shown = [
            Span(*place) for letter, *place in zip(prose.text, prose.starts, prose.ends, strict=True) if letter != " "
        ]
        for kind, opener, closer in block.marks:
            if kind == "link" and closer.start in rest:
                target_leads = source.startswith("<", opener.start) or closer.of(source) in ("]", "^]")
                target = _on_one_line((opener if target_leads else closer).of(source), block).lstrip("]")
                yield Literal("link", target, _on_one_line(source[opener.end : closer.start], block))
                shown += [opener, closer]
        rest |= {offset: " " for span in shown for offset in range(*span) if offset in rest}
    markup = "".join(rest.values())
    for block, _ in blocks[:1]:
        markup = _on_one_line(markup, block)
    for found in _UNSEEN.findall(markup):
        if not _CARRIES_NOTHING.fullmatch(found):
            yield Literal("code" if found.startswith("```") else "markup", " ".join(found.split()))


def _on_one_line(text: str, block: Block) -> str:
    prefix = r"[ \t]*".join(map(re.escape, block.prefix.split()))
    return " ".join(re.sub(rf"[\r\n][ \t]*{prefix}", " ", text).split())
