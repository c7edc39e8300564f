"""Finds YAML, settings and log lines that stand in a page or a reply with no code fence."""

import re
from collections.abc import Iterator

from plainly.oracle.format import Format
from plainly.oracle.memo import remembered
from plainly.oracle.source import BOM, Span

_RUN_OF_LINES = re.compile(r"(?:[ \t]*+[^\s\ufeff][^\r\n]*+(?:\r\n?|\n|\Z))++")
_LINE = re.compile(r"([ \t]*+)([^\r\n]++)")
_FRONT_MATTER = re.compile(r"---[\r\n]++(?:(?!---)[^\r\n]++[\r\n]++)++---[\r\n]++(?=#)")
_KEY = re.compile(r"(?P<item>- +)?(?P<key>[A-Za-z_][\w./-]*+):(?: +(?P<value>.*)|$)")
_SETTING = re.compile(
    r"(?:export )?(?:[A-Z][A-Z\d_]++=|[a-z][\w.-]*+ ?= ?)[^\s=]|\"[^\"]++\": |[{\[] ?\"|\[[\w.-]++\]$"
)
_LOG = re.compile(
    r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])\d\d:\d\d:\d\d|\[?\d\d:\d\d:\d\d[.,\]]|[IWEF]\d{4} \d\d:|npm (?:ERR!|WARN) "
    r"|\[(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)\] |(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)(?:  | \[| \w+[.:]\S)"
)
_TOOL_OUTPUT = re.compile(r"[a-z/.][\w./+-]*+(?::\d+)*+: ")
# Alone on a line, another key is more often a label in prose, such as "note:".
_KEY_OF_DATA = re.compile(r"[a-z]+(?:[_.]|[A-Z])\w.*|name|title|description|message|msg|summary|label|text|value")


def data_parts(source: str, file_format: Format) -> Iterator[Span]:
    text_start = len(source) - len(source.removeprefix(BOM).lstrip())
    for run in _RUN_OF_LINES.finditer(source) if file_format.has_bare_data else ():
        if file_format.is_message and run.start() <= text_start:
            continue  # The prefix of a subject looks like a key.
        if run.start() <= text_start and (front_matter := _FRONT_MATTER.match(source, *run.span())):
            yield Span(*front_matter.span())  # A heading can follow it with no blank line, and is no comment of YAML.
            continue
        yield from (
            Span(run.start() + start, run.start() + end) for start, end in _data_in(run[0], file_format.is_message)
        )


@remembered
def _data_in(run: str, is_message: bool) -> list[tuple[int, int]]:
    lines = list(_LINE.finditer(run))
    # One line of prose can lead into the data.
    if yaml := next((part for part in (lines, lines[1:]) if part and _is_yaml(part, alone=part is lines)), None):
        return [(yaml[0].start(), len(run))]
    if _is_settings(lines) or (is_message and lines[0][1] and _TOOL_OUTPUT.match(lines[0][2])):
        return [(0, len(run))]
    return [line.span() for line in lines if _LOG.match(line[2])]


def _is_settings(lines: list[re.Match[str]]) -> bool:
    return all(_SETTING.match(line[2]) or line[2].strip() in "{}[]," for line in lines[len(lines) > 2 :])


def _is_yaml(lines: list[re.Match[str]], *, alone: bool) -> bool:
    keys: list[re.Match[str]] = []
    key_indent, is_nested = 0, False
    for indent, text in ((len(line[1]), line[2].rstrip()) for line in lines):
        takes_more = bool(keys) and (keys[-1]["value"] or "|")[0] in "|>"
        if key := _KEY.match(text):
            is_nested |= takes_more and indent > key_indent and not key["item"]
            keys.append(key)
            key_indent = indent
        elif not (text == "---" or text.startswith("# ") or (takes_more and (indent > key_indent or text[:2] == "- "))):
            return False
    if not keys or not (is_nested or all(key["key"][0].islower() for key in keys[:2])):
        return False
    if all(key["item"] for key in keys):  # A list of terms, each with its description.
        return len(keys) > 1 and len({key["key"] for key in keys}) == 1
    return len(keys) > 1 or (alone and bool(_KEY_OF_DATA.fullmatch(keys[0]["key"]) or len(lines) > 1))
