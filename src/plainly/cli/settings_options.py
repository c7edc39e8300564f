"""The options that choose the settings. Each command that reads settings shares them."""

import functools
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from plainly.config import Config, load_config
from plainly.terminal import printable

Result = TypeVar("Result")

_OPTIONS = (
    click.option(
        "--config",
        "config_file",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Read only this settings file.",
    ),
    click.option("--profile", metavar="NAME", help="docs, plain, chat, peer-eng, ste, or a profile of your own."),
    click.option("--select", metavar="RULES", multiple=True, help="Run only these rules. Put commas between them."),
    click.option("--ignore", metavar="RULES", multiple=True, help="Turn these rules off."),
    click.option("--fail-on", metavar="[error|warning]", help="The lowest level that fails."),
    click.option("--text-type", metavar="[descriptive|procedural|auto]", help="Chooses the limit on sentence length."),
    click.option("--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Set any key for this run."),
)


class ConfigLoader:
    """Loads the settings of a folder, with the options of the command on top."""

    def __init__(self, config_file: Path | None, flags: Mapping[str, object]) -> None:
        self._config_file = config_file
        self._flags = flags
        self._shown: set[str] = set()

    def __call__(self, start: Path | None = None, flags: Mapping[str, object] | None = None) -> Config:
        given = {key: value for key, value in (flags or {}).items() if value is not None}
        config = load_config(start or Path.cwd(), flags={**self._flags, **given}, config_file=self._config_file)
        for note in config.notes:
            if note not in self._shown:
                self._shown.add(note)
                click.echo(f"plainly: {printable(note)}", err=True)
        return config


def settings_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add the options to a command. It gets them as one argument, `load`, which is a `ConfigLoader`."""

    @functools.wraps(command)
    def with_loader(*arguments: Any, **options: Any) -> Result:
        flags: dict[str, object] = dict(map(_key_and_value, options.pop("assignments")))
        named = {
            "profile": options.pop("profile"),
            "select": _rule_names(options.pop("select")) or None,
            "fail-on": options.pop("fail_on"),
            "text-type": options.pop("text_type"),
        }
        flags |= {key: value for key, value in named.items() if value is not None}
        flags |= {f"rules.{name}": "off" for name in _rule_names(options.pop("ignore"))}
        config_file = options.pop("config_file")
        return command(*arguments, load=ConfigLoader(config_file and config_file.absolute(), flags), **options)

    for option in reversed(_OPTIONS):
        option(with_loader)
    return with_loader


def _rule_names(lists: Iterable[str]) -> list[str]:
    return " ".join(lists).replace(",", " ").split()


def _key_and_value(assignment: str) -> tuple[str, str]:
    key, equals, value = assignment.partition("=")
    if not key.strip() or not equals:
        raise click.BadParameter(f'"{assignment}" does not have the form KEY=VALUE.', param_hint="--set")
    return key.strip(), value
