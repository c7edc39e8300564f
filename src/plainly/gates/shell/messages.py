"""Finds the messages that a command gives to `git commit` and `gh pr create`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from plainly.gates.shell.machine import Machine
from plainly.gates.shell.script import Call, find_calls
from plainly.gates.shell.value import Value, joined, unknown


@dataclass(frozen=True)
class Message:
    name: Literal["commit message", "pull request title", "pull request body"]
    text: Value


@dataclass(frozen=True)
class _Grammar:
    """The options of a program that matter here. Each other option is a flag."""

    with_value: str
    flags: str
    short: dict[str, str]


_GIT_WITH_VALUE = {"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"}
_COMMIT = _Grammar(
    with_value="message file reuse-message reedit-message fixup squash template author date cleanup trailer "
    "pathspec-from-file",
    flags="no-edit dry-run short porcelain long help gpg-sign untracked-files",
    short={"m": "message", "F": "file", "C": "reuse-message", "c": "reedit-message", "t": "template", "h": "help"},
)
_MAKES_NO_COMMIT = {"dry-run", "short", "porcelain", "long", "help"}
_REUSES_A_MESSAGE = {"no-edit", "fixup", "squash", "reuse-message"}
_PULL_REQUEST = _Grammar(
    with_value="title body body-file assignee base head label milestone project reviewer repo template recover",
    flags="help",
    short={"t": "title", "b": "body", "F": "body-file", "h": "help"} | dict.fromkeys("aBHlmprRT", "label"),
)


def find_messages(command: str, cwd: Path) -> list[Message]:
    calls = find_calls(command, Machine(str(cwd)), ("git", "gh"))
    return [message for call in calls for message in (_of_git(call) if call.program == "git" else _of_gh(call))]


def _of_git(call: Call) -> Iterator[Message]:
    words = iter(call.arguments)
    for word in words:
        if word.text in _GIT_WITH_VALUE:
            value = next(words, Value())
            if word.text == "-C":
                call.machine.cwd = call.machine.path(value.text)
        elif word.text in ("--help", "-h") or not word.text.startswith("-"):
            if word.text == "commit":
                yield from _of_commit(list(_options(words, _COMMIT)), call)
            return


def _of_commit(options: list[tuple[str, Value]], call: Call) -> Iterator[Message]:
    given = dict(options)
    if given.keys() & _MAKES_NO_COMMIT:
        return
    if "message" in given:
        yield Message("commit message", joined((value for name, value in options if name == "message"), "\n\n"))
    elif "file" in given:
        yield Message("commit message", call.machine.read_message(given["file"].text, call.stdin))
    elif not given.keys() & _REUSES_A_MESSAGE:
        yield Message("commit message", unknown())  # Git opens an editor.


def _of_gh(call: Call) -> Iterator[Message]:
    given = dict(options := list(_options(iter(call.arguments), _PULL_REQUEST)))
    if [value.text for name, value in options if not name] not in (["pr", "create"], ["pr", "new"]) or "help" in given:
        return
    if "title" in given:
        yield Message("pull request title", given["title"])
    if "body-file" in given:
        yield Message("pull request body", call.machine.read_message(given["body-file"].text, call.stdin))
    elif "body" in given:
        yield Message("pull request body", given["body"])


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
                if name in with_value or letter in "Su":  # The rest of the word is a key id or a mode.
                    break
                yield name, Value()
        else:
            yield "", word


def _full_name(start: str, names: list[str]) -> str:
    """Git takes each start of a name that fits only one option."""
    fitting = [name for name in names if name.startswith(start)]
    return fitting[0] if len(fitting) == 1 else start
