"""What a command sees at one point of a script, and what the few programs that build a message do to it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.gates.shell.value import Value, joined, literal, unknown
from plainly.gates.shell.words import c_escapes, substitute

_PLACEHOLDER = re.compile(r"%.?", re.DOTALL)
_LEAVE_FILES_ALONE = {"git", "gh", "plainly", "wc", "head", "tail", "grep", "ls", "test", "touch", "chmod"}


@dataclass
class Machine:
    cwd: str
    variables: dict[str, Value] = field(default_factory=dict)
    files: dict[str, Value] = field(default_factory=dict)  # Those that the script wrote, by absolute path.
    # The text that the script itself puts in each file, whatever other programs then do to that file.
    written: dict[str, Value] = field(default_factory=dict)
    was_read: dict[str, str] = field(default_factory=dict)  # The text of each file that the script read.

    def copy(self) -> "Machine":
        return Machine(self.cwd, dict(self.variables), dict(self.files), was_read=self.was_read)

    def path(self, name: str) -> str:
        # A name that only a run can give, such as that of `$(mktemp)`, does not depend on the folder.
        return os.path.normpath(os.path.join(self.cwd, name)) if literal(name[:1]).known else name

    def read(self, name: str, stdin: Value) -> Value:
        """A script can also read files that are not text, and they rarely end up in a message."""
        try:
            return self.read_message(name, stdin)
        except PlainlyError:
            return unknown()

    def read_message(self, name: str, stdin: Value) -> Value:
        if name in ("-", "/dev/stdin"):
            return stdin
        path = self.path(name)
        text = self.files.get(path) or (literal(read_text(Path(path))) if os.path.isfile(path) else unknown())
        self.was_read[path] = text.text
        return text

    def write(self, name: str, text: Value, *, append: bool = False) -> None:
        path = self.path(name)
        saved = Machine(self.cwd).read(path, Value()) if append and os.path.isfile(path) else Value()
        for texts in (self.files, self.written):
            texts[path] = joined([texts.get(path, saved), text]) if append else text

    def run(self, program: str, arguments: list[Value], stdin: Value) -> Value | None:
        """The output of a program, or None if only a run can give it."""
        names = [argument.text for argument in arguments]
        operands = [name for name in names if name == "-" or not name.startswith("-")]
        match program:
            case "cd" | "pushd" | "popd":
                self.cwd = self.path(operands[0]) if operands and operands != ["-"] else unknown("cwd").text
                return Value()
            case "echo":
                return _echo(arguments)
            case "printf" if arguments and names[0] != "-v":
                return _printf(arguments[1:] if names[0] == "--" else arguments)
            case "cat" if operands == names:
                return joined(self.read(name, stdin) for name in names or ["-"])
            case "tee":
                for name in operands:
                    self.write(name, stdin, append="-a" in names)
                return stdin
            case "read" | "unset" | "printf":
                self.variables.update((name, unknown(name)) for name in operands)
            case _ if program not in _LEAVE_FILES_ALONE:
                self._follow_written(program, [self.path(name) for name in operands])
                # A program that gets the name of a file, as `sed -i` does, can change that file.
                self.files.update((self.path(name), unknown()) for name in operands)
        return None

    def _follow_written(self, program: str, paths: list[str]) -> None:
        if program in ("cp", "mv") and len(paths) == 2 and paths[0] in self.written:
            source, target = paths
            target = os.path.join(target, os.path.basename(source)) if os.path.isdir(target) else target
            self.written[target] = self.written[source]
        for path in {"rm": paths, "mv": paths[:-1]}.get(program, ()):
            self.written.pop(path, None)


def _echo(arguments: list[Value]) -> Value:
    flags = ""
    while arguments and re.fullmatch(r"-[neE]+", arguments[0].text):
        flags, arguments = flags + arguments[0].text, arguments[1:]
    text = joined(arguments, " ")
    if "e" in flags:
        text = c_escapes(text)
    elif "\\" in text.text:
        return unknown()  # bash keeps a backslash here, and zsh reads it as an escape.
    return joined([text, literal("" if "n" in flags else "\n")])


def _printf(arguments: list[Value]) -> Value:
    if not arguments:
        return unknown()
    template, waiting = c_escapes(arguments[0]), arguments[:0:-1]

    def fill(placeholder: re.Match[str]) -> Value:
        if placeholder[0] == "%s":
            return waiting.pop() if waiting else Value()
        return literal("%") if placeholder[0] == "%%" else unknown()

    def rounds() -> Iterator[Value]:
        """printf uses its template again until no argument is left."""
        yield substitute(template, _PLACEHOLDER, fill)
        while 0 < len(waiting) < len(arguments) - 1:
            yield substitute(template, _PLACEHOLDER, fill)

    return joined(rounds())
