"""Reads from the commands which words can follow each of them."""

from collections.abc import Iterator
from typing import NamedTuple

import click

from plainly.config.schema import dotted, fixed_keys
from plainly.config.settings_file import BUILT_IN_PROFILES
from plainly.oracle.rule_set import RuleSet
from plainly.settings import Settings


class Option(NamedTuple):
    names: list[str]
    summary: str
    values: list[str] | None  # None for a flag. If it is empty, the shell offers file names.


class CommandOutline(NamedTuple):
    path: str  # Such as "plainly config set".
    options: list[Option]
    words: list[str]  # The subcommands, or the values of the first argument.


def outline(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[CommandOutline]:
    """A command, and then all that are under it."""
    context = click.Context(command, parent, name, **command.context_settings)
    parameters = command.get_params(context)
    options = [
        Option([*option.opts, *option.secondary_opts], option.help or "", None if option.is_flag else _values(option))
        for option in parameters
        if isinstance(option, click.Option) and not option.hidden
    ]
    path = f"{parent.command_path} {name}" if parent else name
    if not isinstance(command, click.Group):
        arguments = (_values(argument) for argument in parameters if isinstance(argument, click.Argument))
        yield CommandOutline(path, options, next(arguments, []))
        return
    yield CommandOutline(path, options, command.list_commands(context))
    for child_name in command.list_commands(context):
        if child := command.get_command(context, child_name):
            yield from outline(child, child_name, context)


def _values(parameter: click.Parameter) -> list[str]:
    if isinstance(parameter.type, click.Choice):
        return list(map(str, parameter.type.choices))
    match parameter.metavar or parameter.name:
        case "RULES" | "RULE" | "rule":
            return sorted(rule.id for rule in RuleSet.of(Settings()))
        case "key":
            return list(map(dotted, fixed_keys()))
        case str(choices) if "|" in choices:
            return choices.strip("[]").split("|")
    return list(BUILT_IN_PROFILES) if parameter.name == "profile" else []
