"""Finds the messages that a call gives to git and to `gh`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from plainly.gates.shell.script import Call
from plainly.gates.shell.value import Value, joined, unknown

PROGRAMS = ("git", "gh")

_AS_GIVEN = "stored-message"


@dataclass(frozen=True)
class Message:
    name: str  # Such as "commit message" or "issue title".
    text: Value
    program: str
    folder: str
    kind: str  # Of its format.
    drafts: tuple[str, ...]  # The files that the text comes from.


@dataclass(frozen=True)
class _Grammar:
    """The options of a command that matter here. Each other option is a flag."""

    with_value: str
    flags: str = ""
    short: dict[str, str] = field(default_factory=dict)
    with_rest: str = ""  # The letters that take the rest of their word, such as a key id, and never the next word.


_GIT_WITH_VALUE = {"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"}
_OF_GIT = {"m": "message", "F": "file", "h": "help"}
_GIT_COMMANDS = {
    "commit": _Grammar(
        "message file reuse-message reedit-message fixup squash template author date cleanup trailer "
        "pathspec-from-file",
        "no-edit dry-run short porcelain long help gpg-sign untracked-files",
        _OF_GIT | {"C": "reuse-message", "c": "reedit-message", "e": "edit", "t": "template"},
        with_rest="Su",
    ),
    "merge": _Grammar(
        "message file strategy strategy-option cleanup into-name",
        "help ff ff-only",
        _OF_GIT | dict.fromkeys("sX", "strategy"),
        with_rest="S",
    ),
    "tag": _Grammar("message file local-user cleanup trailer", "help merged force", _OF_GIT | {"u": "local-user"}),
}
_MAKES_NO_COMMIT = {"dry-run", "short", "porcelain", "long", "help"}
_REUSES_A_MESSAGE = {"no-edit", "fixup", "squash", "reuse-message"}

_GH_WITH_VALUE = (
    "title subject body body-file notes notes-file other assignee base head label milestone project reviewer repo "
    "template recover"
)
_GH_NOUNS = {"pr": "pull request", "issue": "issue", "release": "release"}


def _of_gh_command(others: str = "", **short: str) -> _Grammar:
    """`others` has the letters of the other options that take a value."""
    return _Grammar(_GH_WITH_VALUE, short={"h": "help", **dict.fromkeys(f"R{others}", "other"), **short})


_BODY = {"b": "body", "F": "body-file"}
_CREATE, _COMMENT = _of_gh_command("aBHlmprT", t="title", **_BODY), _of_gh_command(**_BODY)
_CLOSE = _Grammar("comment reason repo", short={"c": "comment", "r": "reason", "R": "repo", "h": "help"})
_RELEASE = _of_gh_command(t="title", n="notes", F="notes-file")
# The grammar of each command, and what its body is.
_GH_COMMANDS: dict[tuple[str, ...], tuple[_Grammar, str]] = {
    **{(noun, verb): (_CREATE, "body") for noun in ("pr", "issue") for verb in ("create", "new", "edit")},
    **{(noun, "comment"): (_COMMENT, "comment") for noun in ("pr", "issue")},
    **{(noun, verb): (_CLOSE, "comment") for noun in ("pr", "issue") for verb in ("close", "reopen")},
    **{("release", verb): (_RELEASE, "text") for verb in ("create", "new", "edit")},
    ("pr", "review"): (_COMMENT, "review"),
    ("pr", "merge"): (_of_gh_command("A", t="title", **_BODY), "merge message"),
}


def messages_of(call: Call) -> Iterator[Message]:
    return _of_git(call) if call.program == "git" else _of_gh(call)


def _of_git(call: Call) -> Iterator[Message]:
    words = iter(call.arguments)
    for word in words:
        if word.text in _GIT_WITH_VALUE:
            value = next(words, Value())
            if word.text == "-C":
                call.machine.cwd = call.machine.path(value.text)
        elif word.text in ("--help", "-h") or not word.text.startswith("-"):
            if grammar := _GIT_COMMANDS.get(word.text):
                yield from _of_git_command(word.text, list(_options(words, grammar)), call)
            return


def _of_git_command(command: str, options: list[tuple[str, Value]], call: Call) -> Iterator[Message]:
    given, name = dict(options), f"{command} message"
    if given.keys() & _MAKES_NO_COMMIT:
        return
    # Git drops each line that starts with "#" only from a message that it strips.
    strips = command == "tag" or "edit" in given
    kind = "commit-message" if (given["cleanup"].text == "strip" if "cleanup" in given else strips) else _AS_GIVEN
    if "message" in given:
        yield _message(name, joined((value for option, value in options if option == "message"), "\n\n"), call, kind)
    elif "file" in given:
        yield _from_file(name, given["file"], call, kind)
    elif command == "commit" and not given.keys() & _REUSES_A_MESSAGE:
        yield _message(name, unknown(), call, kind)  # Git opens an editor.


def _of_gh(call: Call) -> Iterator[Message]:
    operands = (value.text for name, value in _options(iter(call.arguments), _CREATE) if not name)
    command = tuple(islice(operands, 2))
    if command not in _GH_COMMANDS:
        return
    (grammar, body), noun = _GH_COMMANDS[command], _GH_NOUNS[command[0]]
    given = dict(_options(iter(call.arguments), grammar))
    if "help" in given:
        return
    if title := given.get("title", given.get("subject")):
        yield _message(f"{noun} title", title, call, _AS_GIVEN)
    if file := given.get("body-file", given.get("notes-file")):
        yield _from_file(f"{noun} {body}", file, call, "markdown")
    elif text := given.get("body", given.get("notes", given.get("comment") if grammar is _CLOSE else None)):
        yield _message(f"{noun} {body}", text, call, "markdown")


def _message(name: str, text: Value, call: Call, kind: str) -> Message:
    drafts = tuple(path for path, read in call.machine.was_read.items() if read.strip() and read.strip() in text.text)
    return Message(name, text, call.program, call.machine.cwd, kind, drafts)


def _from_file(name: str, file: Value, call: Call, kind: str) -> Message:
    return _message(name, call.machine.read_message(file.text, call.stdin), call, kind)


def _options(words: Iterator[Value], grammar: _Grammar) -> Iterator[tuple[str, Value]]:
    """Each option by its long name, with its value. An operand has an empty name."""
    with_value = grammar.with_value.split()
    for word in words:
        if word.text == "--":
            return
        if word.text.startswith("--"):
            start, equals, _ = word.text[2:].partition("=")
            name = _full_name(start, [*with_value, *grammar.flags.split()])
            value = word.cut(len(start) + 3) if equals or name not in with_value else next(words, Value())
            yield name, value
        elif word.text.startswith("-"):
            for index, letter in enumerate(word.text[1:], start=2):
                name = grammar.short.get(letter, letter)
                if name in with_value:
                    yield name, word.cut(index) if word.text[index:] else next(words, Value())
                if name in with_value or letter in grammar.with_rest:
                    break
                yield name, Value()
        else:
            yield "", word


def _full_name(start: str, names: list[str]) -> str:
    """Git takes each start of a name that fits only one option."""
    fitting = [name for name in names if name.startswith(start)]
    return fitting[0] if len(fitting) == 1 else start
