"""What reviewdog and a code host do with a report, by their documented rules."""

import re

import jsonschema
from markdown_it import MarkdownIt


def _record(required, optional=None):
    """reviewdog refuses a report with a key that it does not know."""
    properties = required | (optional or {})
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _list_of(item, **limits):
    return {"type": "array", "items": item, **limits}


_TEXT, _FROM_ONE = {"type": "string", "minLength": 1}, {"type": "integer", "minimum": 1}
_POSITION = _record({"line": _FROM_ONE}, {"column": _FROM_ONE})
_RANGE = _record({"start": _POSITION}, {"end": _POSITION})
_SUGGESTION = _record({"range": _RANGE, "text": {"type": "string"}})
_DIAGNOSTIC = _record(
    {"message": _TEXT, "location": _record({"path": _TEXT, "range": _RANGE})},
    {
        "severity": {"enum": ["ERROR", "WARNING", "INFO"]},
        "code": _record({"value": _TEXT}),
        "suggestions": _list_of(_SUGGESTION, maxItems=1),  # GitHub gives one comment one range.
    },
)
_RDJSON = jsonschema.Draft7Validator(
    _record({"diagnostics": _list_of(_DIAGNOSTIC)}, {"source": _record({"name": _TEXT})})
)
_CODE_QUALITY = _list_of(
    _record(
        {
            "description": _TEXT,
            "check_name": _TEXT,
            "fingerprint": _TEXT,
            "severity": {"enum": ["info", "minor", "major", "critical", "blocker"]},
            "location": _record(
                {"path": _TEXT | {"pattern": r"^(?!\.?/)"}, "lines": _record({"begin": _FROM_ONE}, {"end": _FROM_ONE})}
            ),
        }
    )
)


def diagnostics(report):
    _RDJSON.validate(report)
    return report["diagnostics"]


def code_quality(report):
    jsonschema.validate(report, _CODE_QUALITY)
    return report


def lines_of(diagnostic):
    place = diagnostic["location"]["range"]
    return place["start"]["line"], place["end"]["line"]


def _git_lines(text):
    return re.findall(rb"[^\n]*\n|[^\n]+", text.encode())


def marked_words(text, diagnostic):
    """A column counts bytes from 1, and the end is not a part of the range."""
    lines = _git_lines(text)
    start, end = (
        len(b"".join(lines[: position["line"] - 1])) + position["column"] - 1
        for position in diagnostic["location"]["range"].values()
    )
    return text.encode()[start:end].decode()


def accept(text, chosen):
    """A range with no columns is whole lines. The last one keeps its line end, and an empty text deletes them."""
    lines, free_until = _git_lines(text), len(_git_lines(text))
    for diagnostic in sorted(chosen, key=lines_of, reverse=True):
        (suggestion,) = diagnostic["suggestions"]
        first, last = lines_of(diagnostic)
        assert (
            suggestion["range"] == diagnostic["location"]["range"] == {"start": {"line": first}, "end": {"line": last}}
        )
        assert first <= last <= free_until, "two suggestions share a line, or one is past the end"
        line_end = re.search(rb"\r?\n\Z|\Z", lines[last - 1])[0]
        lines[first - 1 : last] = [suggestion["text"].encode() + line_end] if suggestion["text"] else []
        free_until = first - 1
    return b"".join(lines).decode()


def rendered(markdown):
    """The kinds of markup in a comment, its text outside code, and all its text."""
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in (block.children or [block])]
    kinds = {token.type for token in tokens if not token.type.endswith("_close")}
    prose = " ".join(token.content for token in tokens if token.type == "text")
    return kinds, prose, "".join(token.content for token in tokens)
