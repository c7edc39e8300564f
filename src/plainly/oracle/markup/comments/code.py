"""Tells commented-out code from prose, one line at a time."""

import re
from typing import Literal

Verdict = Literal["code", "likely code", "unsure", "prose"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Common in English, and rare as a bare word in code.
_ENGLISH = _words(
    "the an that these those it its we you they our your their there here are was were be been being has have had "
    "does did can cannot will would should may might could must to of on at by but so than too very also only just "
    "because which who what how why where about into over no any each every some both never always still already "
    "again nothing instead otherwise now later once early first below above after before"
)
_KEYWORDS = _words(
    "if else elif elsif fi for foreach while until do done then in is not and or as from import return yield await "
    "async def class fn func fun function let var val const static final public private protected internal override "
    "new void int long short char unsigned signed struct enum union extern inline typedef pub mut impl use using "
    "package my our local export default try catch except finally throw throws raise case switch end with unless"
)
_STATEMENTS = _words(
    "import return throw raise assert del pass break continue goto defer print puts pp require require_relative "
    "include exit die warn echo printf my local export use using package val var let const sudo cd rm cp mv ls cat "
    "mkdir chmod chown ln tar curl wget git make apt apt-get yum brew npm npx yarn pip docker kubectl grep sed "
    "awk source set unset sleep kill trap shift eval exec test touch ssh bash sh python python3 gem cargo go "
    "systemctl debugger yield mount umount sync"
)

_STRING = re.compile(r"\"(?:[^\"\\]|\\.){0,300}+\"|(?<!\w)'(?:[^'\\]|\\.){0,300}+'(?!\w)")
_CODE_SPAN = re.compile(r"``?[^`]++``?|\{@[^{}]*+\}|<(code|c|tt)>[^<]*+</\1>|&\w{2,6};")
_LATER_COMMENT = re.compile(r"\s(?:#|//)\s.*|/\*.*")
_PLAIN_WORD = re.compile(r"\(?([A-Za-z][a-z]*(?:[-'’][a-z]+)*)[,.;:!?)]{0,2}")
_NAME = r"[$@%*&]{0,2}[A-Za-z_][\w$]*+(?:(?:\??\.|::|->|-)[\w$]++|\[[^\[\]]*+\])*+"
_CODE_SHAPE = re.compile(
    rf"""
    (?:{_NAME}(?:<[^=()]*>)?,?\ +){{0,4}}{_NAME}(?::\ [\w\[\]<>|,.&\ ]+?)?\ *(?:[-+*/|&^%:?.]{{0,2}}=|<<)(?!=)
    | (?:(?:await|return|new|defer|go|try|yield|throw|raise)\ )?\.?{_NAME}[!?]?(?:<[\w,\ ]*>)?\(.*(?:[;({{,]|\)[;,]?)$
    | (?:\}}\ *)?(?:if|else\ if|for|foreach|while|switch|catch|elsif|unless)\ ?\(.*(?:[;{{}})]|&&|\|\|)$
    | (?:async\ )?(?:def|class|if|elif|else|for|while|with|try|except|finally)\b.*[=(\[._].*:$
    | (?:else|try|finally|except(?:\ \w+)?(?:\ as\ \w+)?|class\ \w+|for\ \w+(?:,\ \w+)*\ in\ \w+):
    | (?:(?:pub|export|async|static|private|public)\ )*(?:def|fn|func|fun|function|sub)\ (?:\(.*\)\ )?[\w.]+\ ?[(<{{]
    | from\ [\w.]+\ import\ | import\ (?:[\w.]+(?:\ as\ \w+|,\ [\w.]+)*(?:;|$)|.*\ from\ S|[{{(S])
    | (?:if|elif|for|while|until)\ .*;\ *(?:then|do)\b
    | (?:if|for|while|switch|match|guard)\ .*\ \{{\ .*\}}$
    | \#?\ ?(?:include\ ?[<S]|(?:define|ifn?def|undef)\ [A-Z_]{{2}})
    | \#(?:if|else|endif|pragma|define|import)\b | \#!?\[
    | [}})\]][;,)]*(?:\ *(?:else|catch|finally|while)\b.*)?$ | </?[A-Za-z][\w.-]*(?:\ [\w-]+=.*)?/?>$
    | .*(?:[\w)>\]+-]\ ?\{{|\)\ ?;|[\]}}];|\+\+;|--;|;;|;\ ?\}}|=>\ ?[({{]|\ do\ \|[\w,\ ]+\|)$
    | \$\ \S | \.{{0,2}}/[\w./-]+(?:\ +-|$) | \[\[?[\w.-]+\]\]?$ | S\ ?(?::|=>?)\ ?\S
    """,
    re.VERBOSE,
)
_SHELL_SHAPE = re.compile(
    r"[a-z][\w.-]*+ .*(?:\s--?[a-zA-Z]|\$[\w{(]|\s(?:\|\|?|&&|2?>>?)\s)|[a-z][\w.-]*+ --?[a-zA-Z]"
)
_YAML_SHAPE = re.compile(r"(?:- +)?(?:[a-z_][\w./-]*+|[A-Z]+_[A-Z_]+|S|<<):(?: |$)|- +\S+$|---$")
_YAML_TEXT_KEY = re.compile(r"(?:- +)?(?:run|command|cmd|script|description|name|title|message|summary|value|if): ")
# These are code even with English words in them, which are then names or the text of a message.
_SURE_SHAPE = re.compile(
    r"(?:static|private|public|protected|const|var|int|bool|extern|readonly)(?: [\w*<>\[\]]+:?){1,4};$"
    r"|return \w+ [?&|].*;$"
    r"|.*; exit [\d$]\S*$|(?:def|class|module|begin)\b.*; end$|\w+(?:\+\+|--);|\./[\w./-]+;|attr_\w+ :"
    r"|[\w.@]+ (?:\{|do) \|[\w, ]+\|"
)
_LONGEST_LINE = 300


def judge_line(text: str, suffix: str) -> Verdict:
    """The caller settles the two middle verdicts from the lines around this one."""
    masked = _STRING.sub("S", _CODE_SPAN.sub("thing", text[:_LONGEST_LINE]))
    bare = _LATER_COMMENT.sub("", masked).strip()
    english, run = _signs_of_prose(bare)
    ends_sentence = bare.endswith((".", "?", "!")) and not bare.endswith((" .", ".."))
    if suffix in (".yaml", ".yml") and _YAML_SHAPE.match(bare) and (english < 2 or _YAML_TEXT_KEY.match(bare)):
        return "likely code" if english or run > 2 else "code"
    if _SURE_SHAPE.match(bare):
        return "code"
    if run >= 5 or english >= 3 or (english and run >= 3):
        return "prose"
    if _CODE_SHAPE.match(bare) and not ends_sentence:
        return "code" if not english else "likely code"
    if english or ends_sentence:
        return "prose"
    openers = [opener in _STATEMENTS for opener in re.findall(r"(?:^|; )([^\s;(]*)", bare.removeprefix("- "))]
    is_chain = len(openers) > 1 and all(openers)
    is_statement = openers[0] and (run < 3 or is_chain or any(sign in bare for sign in "S=(./$_"))
    has_symbols = bool(re.search(r"\w\(.*\)|[=$]|\w[._]\w", bare))
    if is_statement or _SHELL_SHAPE.match(bare) or (";" in bare and has_symbols and run < 3):
        return "likely code"
    return "likely code" if bare.endswith(";") and (run < 3 or has_symbols) else "unsure"


def _signs_of_prose(text: str) -> tuple[int, int]:
    """The count of English function words, and the longest run of plain words that are not keywords."""
    english = longest = run = 0
    pieces = text.split()
    for index, piece in enumerate(pieces):
        plain = _PLAIN_WORD.fullmatch(piece)
        word = plain[1].lower() if plain and piece.strip("(),.;:") != "S" else ""
        is_assigned = pieces[index + 1 : index + 2] in (["="], [":="], ["+="])
        english += not is_assigned and (word in _ENGLISH or "'" in word or "’" in word)
        run = run + (word not in _KEYWORDS) if word and not is_assigned else 0
        longest = max(longest, run)
    return english, longest
