"""Comments that a compiler or a test runner reads word for word."""

import re
from collections.abc import Iterator, Sequence

from plainly.oracle.markup.comments.frames import Comment
from plainly.oracle.markup.indented_blocks import Line

_EXPECTATION = re.compile(
    # LLVM's lit and FileCheck, Clang, GCC
    r"(?:CHECK[\w-]*|[A-Z][\w-]*-(?:NEXT|NOT|DAG|SAME|LABEL|EMPTY|COUNT-\d+)|RUN|XFAIL|REQUIRES|UNSUPPORTED)"
    r"(?:\{LITERAL\})?:|[\w-]+-(?:error|warning|note|remark)(?:-re)?(?:@\S*)?(?: \d+\+?)? ?\{\{|\{ dg-"
    # rustc, Go, mypy, TypeScript, Error Prone
    r"|~[\^|v?]* ?(?:ERROR|WARN|NOTE|HELP|SUGGESTION|[a-z_:]+$)|@ ?[a-z-]+:|(?:want|(?:GC_)?ERROR) [\w:]*[\"`]"
    r"|[ENWR](?::\d+)?: |\$Expect\w+|BUG: Diagnostic"
    # The result of an example
    r"|=>|->|→|⇒|(?i:expect(?:ed|s)?(?:[ _-](?:\w+ )?(?:error|output|warning|result|message|stdout|stderr))?"
    r"|outputs?|prints|stdout|stderr):|(?:ERROR|WARN):(?= [a-z])"
)
_OWN_PREFIXES = re.compile(r"-check-prefix(?:es)?[= ]([\w,-]+)")
_PREFIX = re.compile(r"[\w-]+(?=:)")
_GO_OUTPUT = re.compile(r"(?:unordered )?output:", re.IGNORECASE)
_IMPORT_OF_C = re.compile(r"[ \t]*\n?[ \t]*(?:import[ \t]*(?:\(\s*)?)?\"C\"")
_NEXT_LINE = re.compile(r"[ \t]*\n?[ \t]*")


def own_prefixes(source: str) -> frozenset[str]:
    """A FileCheck test can name other words in the place of CHECK."""
    return frozenset(name for names in _OWN_PREFIXES.findall(source) for name in names.split(","))


def is_expectation(text: str, prefixes: frozenset[str]) -> bool:
    prefix = _PREFIX.match(text) if prefixes else None
    return bool(_EXPECTATION.match(text) or (prefix and prefix[0] in prefixes))


def end_of_machine_block(lines: Sequence[Line], index: int, suffix: str) -> int | None:
    """The index after the expected output of a Go example, or after the inline metadata of a Python script."""
    text = lines[index].text
    if suffix == ".go" and _GO_OUTPUT.match(text):
        return len(lines)
    if re.fullmatch(r"/// [\w-]+", text):
        return next((end + 1 for end in range(index + 1, len(lines)) if lines[end].text == "///"), len(lines))
    return None


def comments_that_compile(source: str, frames: Sequence[Comment], suffix: str) -> set[int]:
    """The indexes of the comments that become a part of the program."""
    if suffix == ".rs" and "displaydoc" in source:  # That crate makes each doc comment the text of an error.
        return {index for index, frame in enumerate(frames) if source.startswith("///", frame.span.start)}
    return set(_cgo_preambles(source, frames)) if suffix == ".go" else set()


def _cgo_preambles(source: str, frames: Sequence[Comment]) -> Iterator[int]:
    """The indexes of the comments that stand right above `import "C"`. They are C source code."""
    start_of_next = -1
    for index in reversed(range(len(frames))):
        start, end = frames[index].span
        if _IMPORT_OF_C.match(source, end) or (
            start_of_next >= end and _NEXT_LINE.fullmatch(source, end, start_of_next)
        ):
            yield index
            start_of_next = start
        else:
            start_of_next = -1
