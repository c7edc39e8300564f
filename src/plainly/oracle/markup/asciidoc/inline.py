"""The inline markup of AsciiDoc, in the form that `paragraph_of` takes.

No match runs past the next opener of its own kind, which keeps the search linear.
"""

import re


def _up_to(closer: str, opener: str = "") -> str:
    return rf"(?:(?!{closer}|{opener or closer})[\s\S])++"


def _constrained(mark: str, group: str) -> str:
    """Between single marks, which need a space or punctuation outside them."""
    inside = rf"(?:[^{mark}`]++|`[^`]{{0,200}}+`|(?<=\w){mark}++(?=\w))++"
    return rf"(?<![\w;:}}&{mark}]){mark}(?!\s)(?P<{group}>{inside})(?<!\s){mark}(?!\w)"


def _doubled(mark: str, group: str) -> str:
    return rf"{mark}{mark}(?P<{group}>{_up_to(mark * 2)}){mark}{mark}"


_ROLE = r"\[[\w.#%][^\[\]\n]{0,80}+\]"
_REFERENCE = r"\{(?:\w[\w-]*+|(?:set|counter2?):[^{}\n]++)\}"
_BRACKETS = r"\[(?:(?:\\.|[^\[\]]|\[(?:\\.|[^\[\]])*+\])*+|(?:\\.|[^\]]){0,200}+)\]"
_TARGET = r"[^\s\[\]]{0,500}+"
_LINK = rf"(?:(?<![^\W_])(?:link:|xref:|mailto:|(?:https?|file|ftp|irc)://)|(?<!\}}){_REFERENCE}){_TARGET}"
_MACRO = (
    rf"(?<![^\W_])(?:(?:image|icon|menu|xref):[^\s\[\]][^\n\[\]:]{{0,200}}+|[a-z][a-z\d_-]{{0,30}}+:{_TARGET})"
    rf"{_BRACKETS}"
)
_CROSS_REFERENCE = r"<<(?=[\w#/.:{])" + _up_to(">>", "<<") + ">>"
_PASSTHROUGHS = [
    r"`\+" + _up_to(r"\+`", r"`\+") + r"\+`",
    r"\+\+\+" + _up_to(r"\+\+\+") + r"\+\+\+",
    r"(?<!\w)\+\+" + _up_to(r"\+\+") + r"\+\+",  # The marks of "C++" and "C++" hold words that the reader sees.
    r"\+\+[^\s+]++\+\+",
    r"\$\$" + _up_to(r"\$\$") + r"\$\$",
    r"(?<![\w;:+])\+(?!\s)(?:[^+]|(?<=\w)\+(?=\w))++(?<!\s)\+(?!\w)",
    rf"pass:[a-z,]{{0,80}}+{_BRACKETS}",
]
_CODE = [
    "``" + _up_to("``|''") + "''(?!`)",
    "``" + _up_to("``") + "``",
    r"`(?![\s'\"])[^`]++(?<!\s)`",
    "`['\"][^`]*+(?<!\\s)`",
    r"(?<!\w)`[^`\n']++`(?![\w`])",  # A space inside a backtick makes no code, but the author meant code.
]

HARD_BREAK = re.compile(r"(?:[ \t]|(?<=\n))\+[ \t]*+(?=\n|\Z)")

MARKUP = re.compile(
    "|".join(
        [
            r"(?P<hidden1>(?<=\n)//(?!/).*+\n)",
            rf"(?P<atom1>\\{_REFERENCE})",
            r"\\(?P<escape1>[*_#`+^~|\[\]<(&'.=-])",
            r"(?<!\w)(?P<escape2>[\"'])`(?=[^`]++`[\"'])",
            r"(?<=[^\s(\[])`(?P<escape3>[\"'])(?!`)",
            rf"(?P<atom2>(?:{_ROLE})?(?:{'|'.join(_PASSTHROUGHS + _CODE)}))",
            rf"(?P<atom3>\[\[\[[^\[\]]++\]\]\]|(?<!\()\(\((?!\(){_up_to('[()]')}\)\))",
            rf"(?P<hidden2>(?:footnote(?:ref)?|anchor|indexterm):[\w:.-]{{0,80}}+{_BRACKETS}"
            r"|\[\[[\w:{][^\[\]\n]*+\]\]|\(\(\([^()]++\)\)\))",
            # With an equals sign, the text in the brackets is a list of attributes.
            rf"{_LINK}\[(?P<link1>[^\s\[\]=^\"][^\[\]=^]*+)(?<!\\)\^?\]",
            r"<<[\w#/.:{][^<>,]*+,\s*+(?P<link2>[^<>]++)>>",
            rf"(?P<atom4>{_LINK}{_BRACKETS}|{_MACRO}|{_CROSS_REFERENCE}|(?:{_REFERENCE})++(?:/[\w/.#-]*[\w/])?)",
            r"(?P<atom5>(?<![^\W_])(?:https?|file|ftp|irc)://[^\s\[\]<>]{0,500}[\w/#=](?<!_))",
            rf"{_ROLE}(?P<mark>[*_#])(?P=mark)?+(?P<other1>(?:(?!(?P=mark))[^\[])++)(?P=mark){{1,2}}",
            _doubled(r"\*", "bold1"),
            _constrained(r"\*", "bold2"),
            _doubled("_", "italic1"),
            _constrained("_", "italic2"),
            _doubled("#", "other2"),
            _constrained("#", "other3"),
            r"(?P<atom6>\^[^\s^]++\^|~[^\s~]++~)",
            r"(?P<entity1>&(?:[a-zA-Z]\w{1,30}|#\d{2,6}|#x[\da-fA-F]{2,5});)",
            # A hard break ends a sentence, unless a word in lower case goes on with it.
            rf"(?P<hidden3>{HARD_BREAK.pattern}(?=\Z|\n[a-z]))",
            rf"(?P<stop1>{HARD_BREAK.pattern}\n)",
        ]
    )
)
