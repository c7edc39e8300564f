"""Finds the notice of a generator in a document: in its front matter, or in its first or last lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainly.project.generated.layouts import has_generator_layout
from plainly.project.generated.notices import Claim, can_hold_a_notice, claim_of, forbids_edits

_END_CHARACTERS = 8000  # How much to read at each end of the page.
_FIRST_PARAGRAPHS = 3
_LAST_PIECES = 2
_LONGEST_CREDIT = 300

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)^\1[ \t]*$", re.DOTALL | re.MULTILINE)
_GENERATED_KEY = re.compile(
    r"^(?:(?:auto|is)[-_]?)?generated *[:=] *[\"']?(?:true|yes)\b|^(?:generator|(?:auto)?generated[-_]?by) *[:=] *\S",
    re.IGNORECASE | re.MULTILINE,
)
_COMMENT = r"<!--.*?-->|\{/\*.*?\*/\}|\{\#.*?\#\}|\{%-? ?comment.*?endcomment ?-?%\}|\[[^\]\n]*\]: (?:\#|<>) [^\n]*"
_RST_COMMENT = r"\.\.(?![^\n]*::| [_\[|])(?=\s)[^\n]*(?:\n(?: |\.\. (?![^\n]*::|[_\[|]))[^\n]*)*"
_PIECE = re.compile(
    r"(?P<code>(?P<fence>```|~~~).*?(?:(?P=fence)|\Z)|(?<=\n\n    )\S.*?(?=\n\n|\Z))"
    rf"|(?P<comment>{_COMMENT}|{_RST_COMMENT}|(?://|%) [^\n]*)"
    r"|(?P<rule>(?:[-*_] ?){3,}$|<hr ?/?>)"
    r"|(?P<heading>\#+ [^\n]*|(?:[=*\#]{3,}\n)?\S[^\n]*\n[-=~*\#^]{3,}$)"
    r"|(?P<paragraph>\S.*?(?=\n[ \t]*\n|\n```|<!--|\Z))",
    re.DOTALL | re.MULTILINE,
)
_COMMENT_MARKERS = re.compile(r"\A\[[^\]]*\]: (?:#|<>)|\{%[^%]*%\}|^[^\w\n<@]+|<!-+|-+>", re.MULTILINE)
_LIST_OR_TABLE = re.compile(r"(?:[-*+]|\d+[.)]) |\|")
_INDENT = re.compile(r"\n[ \t]+")
_TAG = re.compile(r"<[^<>]*>")

_BLOCK_START = re.compile(r"^\W*(?:begin|start)(?:ning)?(?![a-z])|(?<![a-z])(?:begin|start)(?:\W*$| \()", re.IGNORECASE)
_BLOCK_END = re.compile(r"^\s*/\w|^\W*(?:end|stop)(?![a-z])|(?<![a-z])(?:end|stop)\W*$", re.IGNORECASE)
_OTHER_PURPOSE = re.compile(r"ignore|lint|licen[cs]e|copyright|spell", re.IGNORECASE)
_SHORT_COMMENT = re.compile(r"(?:<!--|\{/\*|\n\.\. |\]: # )([^\n<>]{1,200})")
_GENERATOR_BLOCK = re.compile(r"generated|tf_docs|terraform.docs", re.IGNORECASE)
_PART = re.compile(
    r"\b(?:section|block|table|list|toc|doctoc|contents|below|following|between|image|figure|diagram|badge)s?\b",
    re.IGNORECASE,
)
_SET_APART = ("#", "*", "_", "\\*", "<", ">")
_TOOL_CREDIT = re.compile(r"\]\(|https?://|\bauto", re.IGNORECASE)


class _Piece(NamedTuple):
    kind: str  # The name of a group in `_PIECE`.
    text: str


def is_generated_page(text: str, name: str, *, is_html: bool) -> bool:
    if front := _FRONT_MATTER.match(text[:_END_CHARACTERS]):
        comments = "\n".join(line.lstrip("# ") for line in front[2].split("\n") if line.startswith("#"))
        if _GENERATED_KEY.search(front[2]) or claim_of(comments, name):
            return True
        text = text[front.end() :]
    if has_generator_layout(text, is_html=is_html):
        return True
    if is_html:  # An indent makes no code block there.
        text = _INDENT.sub("\n", text)
    block_ends = sum(_is_mark(_BLOCK_END, comment) for comment in _SHORT_COMMENT.findall(text))
    if block_ends != 1 and not any(map(can_hold_a_notice, (text[:_END_CHARACTERS], text[-_END_CHARACTERS:]))):
        return False
    first = list(_pieces(text[:_END_CHARACTERS]))
    last = first if len(text) <= _END_CHARACTERS else list(_pieces(text[-_END_CHARACTERS:]))
    if block_ends == 1 and _is_one_block(first, last):
        return True
    if is_html:  # The head of a page often has a few tags from a generator, with its credit above them.
        first = [piece for piece in first if piece.kind != "comment" or not piece.text[:1].islower()]
    return _has_header(first, name, has_block=block_ends > 0) or _has_footer(last, name)


def _pieces(text: str) -> Iterator[_Piece]:
    for piece in _PIECE.finditer(text):
        if piece["comment"]:
            yield _Piece("comment", _COMMENT_MARKERS.sub("", piece[0]).strip())
        elif not piece["paragraph"] or _TAG.sub("", piece[0]).strip():
            yield _Piece(piece.lastgroup or "", piece[0].strip())


def _is_mark(mark: re.Pattern[str], comment: str) -> bool:
    return bool(mark.search(comment)) and not _OTHER_PURPOSE.search(comment)


def _is_one_block(first: Sequence[_Piece], last: Sequence[_Piece]) -> bool:
    """Whether the page has nothing of its own around a generated block, except for a title."""
    start = next((piece for piece in first if piece.kind != "heading"), None)
    if not start or not last or (start.kind, last[-1].kind) != ("comment", "comment"):
        return False
    is_closed = _is_mark(_BLOCK_START, start.text) and _is_mark(_BLOCK_END, last[-1].text)
    return is_closed and bool(_GENERATOR_BLOCK.search(start.text))


def _has_header(pieces: Sequence[_Piece], name: str, *, has_block: bool) -> bool:
    paragraphs = headings = 0
    for kind, text in pieces:
        if kind == "comment" and _is_mark(_BLOCK_START, text):
            return False
        claim = _claim(_Piece(kind, text), name)
        if claim == Claim.WHOLE_FILE or (claim and not paragraphs and not has_block):
            return True
        headings += kind == "heading"
        paragraphs += kind in ("paragraph", "code")
        if headings > 1 or paragraphs >= _FIRST_PARAGRAPHS:  # From here on, "this file" can be another one.
            break
    return False


def _has_footer(pieces: Sequence[_Piece], name: str) -> bool:
    for index in reversed(range(len(pieces))[-_LAST_PIECES:]):
        kind, text = pieces[index]
        if kind == "comment":
            if _is_mark(_BLOCK_END, text):
                return False
            if _claim(pieces[index], name) == Claim.WHOLE_FILE:
                return True
            continue
        if kind == "heading" and (index < len(pieces) - 1 or " by " not in text):
            return False
        is_set_apart = text.startswith(_SET_APART) or (index > 0 and pieces[index - 1].kind == "rule")
        claim = _claim(_Piece("paragraph" if kind == "heading" else kind, text), name)
        if claim == Claim.WHOLE_FILE:
            return is_set_apart or "this file" not in text.lower()
        if claim and (_TOOL_CREDIT.search(text) or (is_set_apart and re.search(r"\d\.\d|\d{4}", text))):
            return True
    return False


def _claim(piece: _Piece, name: str) -> Claim:
    kind, text = piece
    if kind in ("code", "rule") or (kind != "comment" and _LIST_OR_TABLE.match(text)):
        return Claim.NONE
    if kind == "heading" and not (forbids_edits(text) and re.search(r"(?i)\b(?:by|this)\b", text)):
        return Claim.NONE
    claim = claim_of(text, name)
    is_other_subject = _PART.search(text) or (kind != "comment" and len(text) > _LONGEST_CREDIT)
    return Claim.NONE if claim == Claim.UNSPECIFIC and is_other_subject else claim
