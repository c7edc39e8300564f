"""Gives the value of a word: its quotes and escapes removed, and its expansions done where they are known."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os.path import expanduser

from tree_sitter import Node

from plainly.gates.shell.syntax import heredoc_body, text_of
from plainly.gates.shell.value import Value, joined, literal, unknown
from plainly.oracle.source import Span

_EXPANSION = r"\$(?P<name>[A-Za-z_]\w*)|\$\{(?P<braced>[A-Za-z_]\w*)\}|(?P<other>\$[\d({\[@*#?$!-]|`)"
_IN_QUOTES = re.compile(rf'\\(?P<escaped>[\n$`\\"])|{_EXPANSION}', re.ASCII)
_IN_HEREDOC = re.compile(rf"\\(?P<escaped>[\n$`\\])|{_EXPANSION}", re.ASCII)
_C_ESCAPE = re.compile(r"\\(x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|[0-7]{1,3}|.)", re.DOTALL)
_C_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}


@dataclass(frozen=True)
class WordReader:
    source: str
    variables: Mapping[str, Value]
    output_of: Callable[[Node], Value]  # Of a command substitution.

    def value(self, node: Node, *, splits: bool = True) -> Value:
        """An expansion outside quotes `splits` into several words, except in an assignment."""
        start, end, text = node.start_byte, node.end_byte, text_of(node, self.source)
        match "ERROR" if node.has_error else node.type:
            case "word" | "number":
                plain = re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
                return literal(expanduser(plain) if text.startswith("~/") else plain)
            case "raw_string":
                return literal(text[1:-1], start + 1)
            case "ansi_c_string":
                return c_escapes(literal(text[2:-1], start + 2))
            case "string":
                return self._expand(Span(start + 1, end - 1), _IN_QUOTES, node.children)
            case "concatenation" | "command_name":
                return joined([self.value(child, splits=splits) for child in node.children])
            case "simple_expansion" | "expansion" | "command_substitution":
                value = self._expand(Span(start, end), _IN_QUOTES, [node])
                return unknown(start) if splits and re.search(r"\s", value.text) else value
        return unknown(start)

    def heredoc(self, redirect: Node) -> Value:
        body = heredoc_body(redirect, self.source)
        if body is None:
            return unknown()
        parts = {child.type: child for child in redirect.children}
        if re.search(r"""['"\\]""", text_of(parts["heredoc_start"], self.source)):
            value = literal(body.of(self.source), body.start)
        else:
            value = self._expand(body, _IN_HEREDOC, parts["heredoc_body"].children)
        return substitute(value, re.compile(r"(?m)^\t+"), lambda _: Value()) if "<<-" in parts else value

    def _expand(self, span: Span, special: re.Pattern[str], children: list[Node]) -> Value:
        commands = (child for child in children if child.type == "command_substitution")
        ends = {child.start_byte: child.end_byte for child in children if child.type.endswith("expansion")}
        values, position = [], span.start
        while found := special.search(self.source, position, span.end):
            values.append(literal(self.source[position : found.start()], position))
            position = found.end()
            if found["escaped"]:
                values.append(literal(found["escaped"].strip("\n")))
            elif name := found["name"] or found["braced"]:
                values.append(self.variables.get(name, unknown(name)))
            elif found.start() in ends:
                values.append(unknown(found.start()))
                position = ends[found.start()]
            elif found[0] in ("$(", "`") and (command := next(commands, None)) and command.start_byte <= found.start():
                output = self.output_of(command)
                values.append(output.cut(0, len(output.text.rstrip("\n"))))
                position = max(position, command.end_byte)
            else:
                values.append(unknown(found[0]))
                # The parser has no node for the backticks in a heredoc.
                closing = self.source.find("`", position, span.end) + 1 if found[0] == "`" else 0
                position = max(position, closing)
        return joined([*values, literal(self.source[position : span.end], position)])


def substitute(value: Value, pattern: re.Pattern[str], new: Callable[[re.Match[str]], Value]) -> Value:
    """As `re.sub`, but the text between the matches keeps its origin."""
    values, position = [], 0
    for match in pattern.finditer(value.text):
        values += [value.cut(position, match.start()), new(match)]
        position = match.end()
    return joined([*values, value.cut(position)])


def c_escapes(value: Value) -> Value:
    """The backslash escapes of `$'...'`, `printf` and `echo -e`."""

    def character(match: re.Match[str]) -> Value:
        code = match[1]
        if len(code) > 1 and code[0] in "xu":
            number = int(code[1:], 16)
            # A high `\x` code is one byte of a character, and a surrogate is no character.
            return literal(chr(number)) if number < (0xD800 if code[0] == "u" else 0x80) else unknown()
        return literal(_C_LETTERS[code]) if code in _C_LETTERS else unknown()

    return substitute(value, _C_ESCAPE, character)
