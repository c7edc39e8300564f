"""Walks a script in the order of a run, and lists the calls of chosen programs. It runs nothing."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from tree_sitter import Node

from plainly.gates.shell.machine import Machine
from plainly.gates.shell.syntax import parse, text_of
from plainly.gates.shell.value import Value, joined, literal, unknown, unknown_lines
from plainly.gates.shell.words import WordReader

_WRAPPERS = {"command", "exec", "env", "sudo", "time", "nohup", "nice", "timeout", "bundle exec"}
_WRAPPERS |= {f"{runner} run" for runner in ("uv", "poetry", "pipenv", "pdm", "hatch", "pixi")}
_WRAPPER_OPTION = re.compile(r"-.*|\w+=.*|[\d.]+[smh]?", re.DOTALL)
_SHELLS = {"sh", "bash", "zsh", "dash"}
_REDIRECTS = {"file_redirect", "heredoc_redirect", "herestring_redirect"}
_NO_INPUT = unknown()


@dataclass(frozen=True)
class Call:
    program: str
    arguments: list[Value]
    stdin: Value
    machine: Machine  # As it is at the time of the call.


def find_calls(source: str, machine: Machine, programs: Collection[str]) -> list[Call]:
    """The `machine` ends in the state after the script."""
    walk = _Walk(source, machine, programs)
    walk.run(parse(source), _NO_INPUT)
    return walk.calls


class _Walk:
    def __init__(self, source: str, machine: Machine, programs: Collection[str]) -> None:
        self.calls: list[Call] = []
        self._source, self._machine, self._programs = source, machine, programs
        self._words = WordReader(source, machine.variables, lambda node: self.run(node, _NO_INPUT))

    def run(self, node: Node, stdin: Value, redirects: Sequence[Node] = ()) -> Value:
        """The standard output of a statement."""
        children = [child for child in node.named_children if child.type != "comment"]
        own = [child for child in children if child.type in _REDIRECTS]
        statements = [child for child in children if child.type not in _REDIRECTS]
        match node.type:
            # The parser gives the redirects of the last command to the whole list or pipeline.
            case "list":
                return self._list(node, stdin, redirects)
            case "pipeline" | "negated_command" | "redirected_statement" if statements:
                for statement in statements[:-1]:
                    stdin = self.run(statement, stdin)
                return self.run(statements[-1], stdin, [*own, *redirects])
            case "variable_assignment":
                self._assign(node)
                return Value()
        return self._redirected(node, statements, stdin, [*own, *redirects])

    def _list(self, node: Node, stdin: Value, redirects: Sequence[Node]) -> Value:
        chain = []  # A long chain nests to the left, too deep for recursion.
        while node.type == "list":
            chain.append((any(child.type == "||" for child in node.children), node.named_children[-1]))
            node = node.named_children[0]
        outputs = [self.run(node, stdin)]
        for index, (is_fallback, statement) in reversed(list(enumerate(chain))):
            outputs.append(self._follow(statement, is_fallback, () if index else redirects))
        return joined(outputs)

    def _follow(self, statement: Node, is_fallback: bool, redirects: Sequence[Node] = ()) -> Value:
        if not is_fallback:
            return self.run(statement, _NO_INPUT, redirects)
        with self._perhaps():
            self.run(statement, _NO_INPUT, redirects)
        return unknown_lines(statement.start_byte)

    def _redirected(self, node: Node, statements: list[Node], stdin: Value, redirects: list[Node]) -> Value:
        streams = _Streams(stdin)
        for redirect in redirects:
            streams.read(redirect, self._source, self._words, self._machine)
        if node.type == "command":
            words = [*node.children_by_field_name("name"), *node.children_by_field_name("argument"), *streams.words]
            output = self._command(node, [self._words.value(word) for word in words], streams.stdin)
        else:
            output = self._group(node, statements, streams.stdin)
        if streams.target is not None:
            self._machine.write(streams.target, output, append=streams.appends)
            output = Value()
        # The parser puts the rest of the line of a heredoc inside that heredoc.
        for heredoc in (redirect for redirect in redirects if redirect.type == "heredoc_redirect"):
            if right := heredoc.child_by_field_name("right"):
                output = joined([output, self._follow(right, any(child.type == "||" for child in heredoc.children))])
            elif pipe := next((child for child in heredoc.children if child.type == "pipeline"), None):
                output = self.run(pipe, output)
        return output

    def _group(self, node: Node, statements: list[Node], stdin: Value) -> Value:
        if node.type in ("program", "compound_statement", "declaration_command", "variable_assignments"):
            return joined([self.run(statement, stdin) for statement in statements])
        if node.type in ("subshell", "command_substitution"):
            with self._subshell():
                # With no statement, this is `$(< file)`.
                return joined([self.run(statement, stdin) for statement in statements]) if statements else stdin
        if statements:
            with self._perhaps():
                for variable in node.children_by_field_name("variable"):
                    self._machine.variables[text_of(variable, self._source)] = unknown(variable.start_byte)
                for statement in statements:
                    self.run(statement, _NO_INPUT)
        return unknown_lines(node.start_byte)

    def _assign(self, node: Node) -> None:
        name, value = (node.child_by_field_name(field) for field in ("name", "value"))
        if name is not None:
            variables, key = self._machine.variables, text_of(name, self._source)
            new = self._words.value(value, splits=False) if value else Value()
            appends = any(child.type == "+=" for child in node.children)
            variables[key] = joined([variables.get(key, unknown(key)), new]) if appends else new

    def _command(self, node: Node, words: list[Value], stdin: Value) -> Value:
        while length := _wrapper_length(words):
            words = words[length:]
            while words and _WRAPPER_OPTION.fullmatch(words[0].text):
                words = words[1:]
        if not words:
            return Value()
        program, arguments = os.path.basename(words[0].text), words[1:]
        if program in self._programs:
            self.calls.append(Call(program, arguments, stdin, self._machine.copy()))
        elif script := _inner_script(program, arguments, stdin):
            inner = self._machine.copy()
            self.calls += [_without_origins(call) for call in find_calls(script, inner, self._programs)]
            self._machine.written.update((path, literal(text.text)) for path, text in inner.written.items())
        output = self._machine.run(program, arguments, stdin)
        return unknown_lines(node.start_byte) if output is None else output

    @contextmanager
    def _subshell(self) -> Iterator[None]:
        cwd, variables = self._machine.cwd, dict(self._machine.variables)
        yield
        self._machine.cwd = cwd
        self._machine.variables.clear()
        self._machine.variables.update(variables)

    @contextmanager
    def _perhaps(self) -> Iterator[None]:
        """After code that possibly does not run, each thing that it changes is unknown."""
        before = self._machine.copy()
        yield
        if self._machine.cwd != before.cwd:
            self._machine.cwd = unknown("cwd").text
        for old, new in ((before.variables, self._machine.variables), (before.files, self._machine.files)):
            new.update({key: unknown(key) for key, value in new.items() if old.get(key) is not value})


class _Streams:
    """The effect of the redirects of one statement."""

    def __init__(self, stdin: Value) -> None:
        self.stdin = stdin
        self.target: str | None = None
        self.appends = False
        self.words: list[Node] = []  # The parser gives the arguments after a redirect to that redirect.

    def read(self, redirect: Node, source: str, words: WordReader, machine: Machine) -> None:
        if redirect.type == "heredoc_redirect":
            self.stdin = words.heredoc(redirect)
            self.words += redirect.children_by_field_name("argument")
            for inner in redirect.children_by_field_name("redirect"):
                self.read(inner, source, words, machine)
        elif redirect.type == "herestring_redirect":
            self.stdin = joined([words.value(redirect.children[-1], splits=False), literal("\n")])
        elif destinations := redirect.children_by_field_name("destination"):
            operator = source[redirect.start_byte : destinations[0].start_byte].strip()
            name = words.value(destinations[0]).text
            self.words += destinations[1:]
            if operator in ("<", "0<"):
                self.stdin = machine.read(name, self.stdin)
            elif re.fullmatch(r"[1&]?>[>|]?", operator):
                self.target, self.appends = name, operator.endswith(">>")


def _wrapper_length(words: list[Value]) -> int:
    """The number of words that only start the program after them, as in `sudo` or `uv run`."""
    return next((length for length in (1, 2) if " ".join(word.text for word in words[:length]) in _WRAPPERS), 0)


def _inner_script(program: str, arguments: list[Value], stdin: Value) -> str:
    if program == "eval":
        return joined(arguments, " ").text
    if program not in _SHELLS:
        return ""
    for option, script in pairwise(arguments):
        if re.fullmatch(r"-[a-z]*c", option.text):
            return script.text
    return "" if arguments else stdin.text


def _without_origins(call: Call) -> Call:
    """The offsets of an inner script do not fit the outer command, so its messages get no repair."""
    machine = call.machine.copy()
    machine.files = {path: literal(value.text) for path, value in machine.files.items()}
    arguments = [literal(argument.text) for argument in call.arguments]
    return Call(call.program, arguments, literal(call.stdin.text), machine)
