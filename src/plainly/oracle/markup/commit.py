"""Reads a commit message. What git, a convention or a tool wrote in it is not prose."""

import re

from plainly.oracle.markup.flow import Flow, Place
from plainly.oracle.markup.unmarked_text import directive_in, lines_of, read_lines, read_running_text
from plainly.oracle.outline import Landmark, Outline
from plainly.oracle.source import Span

_TEMPLATE = re.compile(r"^([#;@!$%^&|:]) \w.*\n\1$", re.MULTILINE)
_DIFF = re.compile(r"^diff --git .*$", re.MULTILINE)
_SCISSORS_OR_DIFF = re.compile(rf"^\S -{{8,}} >8 -{{8,}}$|{_DIFF.pattern}", re.MULTILINE)
_PREFIX = re.compile(r"(?:\[[^\[\]]*\][ \t]*|:\w+:[ \t]*|#\d*:?[ \t]+)*+(?:[\w./-]+(?:\([^()]*\))?!?:[ \t]+)?")
_GENERATED_SUBJECT = re.compile(
    r"Merge (?:(?:remote-tracking )?branch(?:es)? '|tags? '|commit '|pull request #|[0-9a-f]{7,40} into |\S+://)"
    r'|(?:Revert|Reapply) "|(?:fixup|squash|amend)! |Squashed commit of the following:'
)
_GENERATED_LINE = re.compile(
    r"This reverts commit [0-9a-f]{7,}|changes made to [0-9a-f]{7,}\.$|\(cherry picked from commit [0-9a-f]{7,}\)"
    r"|commit [0-9a-f]{40}|(?:Author|Date|Merge):  ?|(?:# )?Conflicts:$|#\t|\W*Generated with \[[^\[\]]+\]\("
    r"|(?i:[a-z]+(?:-[a-z]+)*-(?:by|to|id|on)): "
)
_TRAILER = re.compile(r"[A-Za-z][\w-]*(?:: | #(?=\d))|BREAKING CHANGE: ")


def read_commit_message(text: str, *, is_stored: bool = False) -> Outline:
    """A stored message is past the cleanup of git, so it has no comments and no scissors line."""
    result = Outline()
    end = (_DIFF if is_stored else _SCISSORS_OR_DIFF).search(text)
    if end:
        result.landmarks.append(Landmark("diff", end.start()))
    lines = lines_of(text[: end.start()] if end else text)
    mark = None if is_stored else _comment_mark(text)
    lines = [line for line in lines if not _take_comment(text, line, result, mark)]
    first = next((index for index, line in enumerate(lines) if line.of(text).strip()), None)
    if first is None:
        return result
    _read_subject(text, lines[first], result)
    body = lines[first + 1 :]
    trailers = _trailers(text, body)
    generated = {line for line in body if line in trailers or _GENERATED_LINE.match(text, *line)}
    result.landmarks += [Landmark("trailer", line.start) for line in sorted(generated)]
    prose = [line for line in body if line not in generated]
    read_lines(text, prose, result, hash_role="paragraph" if is_stored else "heading")
    return result


def _comment_mark(text: str) -> str:
    """`core.commentChar` can choose another mark. The template of git then has that one alone on a line."""
    marks = _TEMPLATE.findall(text)
    return "#" if "#" in marks or not marks else marks[-1]


def _take_comment(text: str, line: Span, outline: Outline, mark: str | None) -> bool:
    if directive := directive_in(text, line):
        outline.comments.append(directive)
    elif mark and text.startswith(mark, *line):
        outline.landmarks.append(Landmark("comment", line.start))
    else:
        return False
    return True


def _read_subject(text: str, line: Span, outline: Outline) -> None:
    if _GENERATED_SUBJECT.match(text, *line):
        outline.landmarks.append(Landmark("generated subject", line.start))
        return
    prefix = _PREFIX.match(text, *line)
    span = Span(prefix.end() if prefix else line.start, line.end)
    read_running_text(Flow(text, outline), text, span, Place("subject", "line", ""))


def _trailers(text: str, body: list[Span]) -> set[Span]:
    """The closing paragraphs in which each line is a `Key: value` pair or the indented rest of one."""
    trailers: set[Span] = set()
    paragraph: list[Span] = []
    for line in reversed(body):
        if line.of(text).strip():
            if not (_TRAILER.match(text, *line) or _GENERATED_LINE.match(text, *line) or text[line.start].isspace()):
                break
            paragraph.append(line)
        elif paragraph:
            if text[paragraph[-1].start].isspace():
                break
            trailers.update(paragraph)
            paragraph = []
    return trailers
