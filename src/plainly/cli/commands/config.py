"""`plainly config`: show each setting and where it comes from, or change one."""

import json
from pathlib import Path

import click
import msgspec

from plainly.cli.format_option import format_option
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.config import Config, editing
from plainly.config.layers import SetValue
from plainly.config.loading import DEFAULT_ORIGIN
from plainly.config.schema import FILE_KEYS, PROFILE, dotted, fixed_keys, shown
from plainly.terminal import printable

_WIDEST_VALUE = 60
_scope_option = click.option("--user/--project", help="The file to change. The default is that of the project.")


@click.group("config", invoke_without_command=True)
@click.option("--for", "path", type=click.Path(path_type=Path), help="Apply the overrides of this file.")
@format_option
@settings_options
def command(path: Path | None, output: str, load: ConfigLoader) -> None:
    """Show each setting and where it comes from, or change one."""
    if click.get_current_context().invoked_subcommand:
        return
    config = load()
    entries = _all_entries(config, path)
    if output == "json":
        settings = {key: entry._asdict() for key, entry in entries.items()}
        files = list(map(str, config.files))
        click.echo(json.dumps({"root": str(config.root), "files": files, "settings": settings}, indent=2))
        return
    for key, (value, origin) in entries.items():
        text = "(not set)" if value is None else shown(value)
        if len(text) > _WIDEST_VALUE:
            text = text[: _WIDEST_VALUE - 3] + "..."
        click.echo(printable(f"{key} = {text}".ljust(50)) + click.style(printable(f"  # {origin}"), dim=True))


@command.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("key")
@click.argument("value")
@_scope_option
def set_command(key: str, value: str, user: bool) -> None:
    """Set a key, such as `rules.semicolon warning`. Put commas between the items of a list."""
    file = editing.file_to_edit(Path.cwd(), of_user=user)
    editing.set_values(file, {key: value})
    click.echo(printable(f"Set {key} in {file}."))


@command.command("unset")
@click.argument("key")
@_scope_option
def unset_command(key: str, user: bool) -> None:
    """Remove a key from a settings file."""
    file = editing.file_to_edit(Path.cwd(), of_user=user)
    removed = editing.unset_value(file, key)
    click.echo(printable(f"Removed {key} from {file}." if removed else f"{file} does not set {key}."))


def _all_entries(config: Config, path: Path | None) -> dict[str, SetValue]:
    given = config.entries(path) | {PROFILE: config.profile_name(path)}
    settings = msgspec.to_builtins(config.for_path(path) if path else config.settings)
    entries: dict[str, SetValue] = {}
    for key in (key for key in fixed_keys() if key not in FILE_KEYS):
        default = settings
        for part in key:
            default = default[part]
        below = {dotted(other): entry for other, entry in given.items() if other[: len(key)] == key}
        entries |= below or {dotted(key): SetValue(default, DEFAULT_ORIGIN)}
    return entries
