"""Separates a passage into its words and the machine text that must survive exactly.

The guard does not know the format of a passage, so it reads the inline markup of all formats at once.
"""

import html
import re
from dataclasses import dataclass
from functools import partial

from plainly.oracle.literals import IN_SINGLE_QUOTES, LITERAL, SPECIAL_NAME
from plainly.oracle.prose import ATOM
from plainly.oracle.source import BOM, LINE_END

# Each repeat is bounded or stops at its own opener, which keeps the search linear.
_TICKS = r"(?<!`)(?P<ticks>`{1,8})(?!`)[\s\S]+?(?<!`)(?P=ticks)(?!`)"
_TARGET = r"\((?:[^()]|\([^()]*\))*+\)"
_LABEL = r"\[[^\[\]]*+\]"
_WORD_PATTERNS = {
    "reference": r"(?::[\w:+.-]{1,40}:|\{[\w:-]{1,40}\})`[^`]+`|`[^`]+`__?(?!\w)|\|\w[\w-]*\|_{0,2}",
    "code": rf"{_TICKS}|<(?P<element>code|kbd|samp|var|tt)\b[^<>]*>[\s\S]{{0,500}}?</(?P=element)>",
    "image": rf"!{_LABEL}(?:{_TARGET}|{_LABEL})",
    "template": r"\{\{(?:[^{}]|\{[^{}]*\})*+\}\}\}?|\{%[^{}]*%\}|<%[^<>]*%>|\$?\{[^{}]*\}|%(?:\(\w+\))?[sd]\b",
    "math": r"\$\$[^$]+\$\$|(?<![\w$])\$(?=[^\s$])[^$]{1,300}(?<=\S)\$(?![\w$])|\\\([^()]{1,300}\\\)",
    "url": r"<(?:[a-z][\w+.-]{1,15}:|[\w.+-]+@)[^\s<>]+>",
    "quotation": r'(?<![\w"])"(?=\S)[^"]{0,2000}"(?!\w)|' + IN_SINGLE_QUOTES,
    "label": r"(?<![\]\w\\])\[(?![ xX]\]|\^)[^\[\]]++\](?:\[\]|(?![(\[_]))",
}
_SILENT_PATTERNS = {
    "footnote": r"\[\^[^\[\]\s]+\]|\[(?:#[\w-]*|\*|\d+)\]_",
    "link": rf"\](?:{_TARGET}|{_LABEL})",
    "tag": r"<!--[\s\S]{0,500}?-->|</?(?!(?:p|ul|ol|li)>)[A-Za-z][\w.:-]*+(?:\s[^<>]*+|/)?>",
}
_BARE = "|".join(
    [
        r"(?<![\w.])(?:v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+){2,}|\d+\.x)(?:[-+][a-z]+[\d.]*\d|/\d+)?(?!\w)",  # v2, 1.2.3
        r"(?<![\w:-])(?:\d{4}-\d\d-\d\d(?:T[\d:]+Z?)?|\d+(?::\d+)+)(?!\w)",  # A date, a time or a ratio.
        r"(?<![\w.-])(?!(?i:e\.g|i\.e|a\.m|p\.m)\b)\w[\w-]++(?:\.[a-z][\w-]*+)++(?:/[\w/.-]*\w)?",  # setup.py
        r"(?<![\w&])[#@$][^\W\d][\w/-]*+|(?<![\w&])#\d++|(?<![\w.)\]*`\"])\.[a-z]{2,}\b",  # #ops, @ada, #12, .env
        r"(?<![\w-])(?:[A-Z]++-\d++(?:-\d++)*|[A-Za-z]++\d\w*+(?:\.\d++)*|[a-z]++[A-Z]\w*+|__\w+__)",  # SEV-1, x86
        r"(?<![\w.])\d++[a-z]++\d\w*+|(?<!\w)[^\W_]++_(?!\w)",  # A short commit hash, or an RST link.
    ]
)
_MARKUP = re.compile("|".join(f"(?P<{kind}>{body})" for kind, body in (_SILENT_PATTERNS | _WORD_PATTERNS).items()))
_MACHINE_TEXT = re.compile(f"{LITERAL.pattern}|{_BARE}", LITERAL.flags)
_LOOK_ALIKES = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "−": "-", "‑": "-", BOM: None, ATOM: "\ufffd"})
_SPACES = re.compile(r"[^\S\n]+")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])((?:[^*_]|(?<=\w)_(?=[^\W_]))++)(?<=\S)\1(?![\w*])")
_DECORATION = re.compile(r"\*\*+|~~|\[|\\(?=[^\w\s])")
_BLOCK_TAG = re.compile(r"</?(?:p|ul|ol)>|</li>")
_ENTITY = re.compile(r"&#?\w{1,10};")
_PLAIN_EMPHASIS_TAG = re.compile(r"</?(?:b|i|em|strong)>")


@dataclass(frozen=True, slots=True)
class Literal:
    kind: str
    text: str
    link_text: str = ""

    @property
    def value(self) -> str:
        """What must stay the same. The wrap, the backticks and a stop inside a closing quote do not count."""
        text = " ".join(self.text.split())
        match self.kind:
            case "code":
                return text.strip("`").strip()
            case "quotation":
                return f'"{text[1:-1].rstrip(".,;")}"'
            case "url":
                return text.strip("<>")
        return text


@dataclass(frozen=True, slots=True)
class Masked:
    text: str  # With one ATOM for each of `atoms`.
    atoms: list[Literal]
    silent: list[Literal]  # Markup that a reader does not see as a word.


def mask(passage: str, other_version: str) -> Masked:
    text = _SPACES.sub(" ", LINE_END.sub("\n", passage).translate(_LOOK_ALIKES))
    marked_up = _mask_markup(text)
    text = _DECORATION.sub(
        "", _EMPHASIS.sub(partial(_without_emphasis, set(re.findall(r"\w+", other_version))), marked_up.text)
    )
    text = _ENTITY.sub(_character, _BLOCK_TAG.sub("\n\n", text).replace("<li>", "\n- "))
    return _mask_machine_text(Masked(text, marked_up.atoms, marked_up.silent))


def _character(entity: re.Match[str]) -> str:
    return _SPACES.sub(" ", html.unescape(entity[0]).translate(_LOOK_ALIKES))


def _without_emphasis(other_words: set[str], match: re.Match[str]) -> str:
    """A word such as `__stable__` can be bold or a name. It is bold if the other version has the bare word."""
    can_be_a_name = match[1] == "__" and match[2].isidentifier() and match[2].islower()
    has_lost_its_marks = match[2] in other_words and match[0] not in other_words
    return match[2] if not can_be_a_name or (has_lost_its_marks and not SPECIAL_NAME.fullmatch(match[2])) else match[0]


def _mask_markup(text: str) -> Masked:
    atoms, silent = [], []

    def hide(match: re.Match[str]) -> str:
        kind = match.lastgroup or ""
        if kind in _WORD_PATTERNS:
            atoms.append(Literal(kind, match[0]))
            return ATOM
        if kind == "link":
            link_text = text[max(match.start() - 200, 0) : match.start()].rpartition("[")[2]
            silent.append(Literal(kind, match[0][1:], link_text))
        elif not _PLAIN_EMPHASIS_TAG.fullmatch(match[0]):
            silent.append(Literal(kind, match[0]))
        return " " if match[0].startswith("<br") else ""

    return Masked(_MARKUP.sub(hide, text), atoms, silent)


def _mask_machine_text(masked: Masked) -> Masked:
    pieces = masked.text.split(ATOM)
    atoms: list[Literal] = []
    for index, piece in enumerate(pieces):
        atoms += [Literal("bare", match[0]) for match in _MACHINE_TEXT.finditer(piece)]
        atoms += masked.atoms[index : index + 1]
    return Masked(ATOM.join(_MACHINE_TEXT.sub(ATOM, piece) for piece in pieces), atoms, masked.silent)
