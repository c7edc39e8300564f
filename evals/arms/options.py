"""Turns the options of a command into arms, settings and a model."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import msgspec

from evals.common.command import Command
from plainly.cli.settings_options import ConfigLoader
from plainly.errors import PlainlyError
from plainly.rewrite_loop.writers import choose_writer
from plainly.settings import Settings
from plainly.writer_protocol import Writer


class Model(NamedTuple):
    writer: Writer
    name: str
    setup: dict[str, object]  # What a result stores about the writer.


def arms_option(arms: tuple[str, ...]) -> Callable[[Command], Command]:
    def split(context: click.Context, option: click.Parameter, value: str) -> list[str]:
        return [click.Choice(arms).convert(arm.strip(), option, context) for arm in dict.fromkeys(value.split(","))]

    return click.option("--arms", default=",".join(arms), callback=split, show_default=True, help="With commas.")


def load_settings(load: ConfigLoader, flags: dict[str, object]) -> Settings:
    """Those of an empty folder, so that the settings of this checkout do not change a figure."""
    with TemporaryDirectory() as folder:
        return load(Path(folder), flags).settings


def choose_model(settings: Settings, purpose: str) -> Model:
    chosen = choose_writer(settings)
    if chosen.writer is None:
        raise PlainlyError(f"{purpose} needs a writer with a model. {chosen.reason}")
    if chosen.model is None:
        raise PlainlyError("Each result names its model. Give the name with --model.")
    values, defaults = msgspec.to_builtins(settings.writer), msgspec.to_builtins(Settings().writer)
    # The URL and the command can hold a key, and they do not say which model answered.
    kept = {key: values[key] for key in ("temperature", "max-output-tokens") if values[key] != defaults[key]}
    return Model(chosen.writer, chosen.model, {"writer": {"name": chosen.name, **kept}})
