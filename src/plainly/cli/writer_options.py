"""The flags that choose a writer."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, get_args

import click

from plainly.settings.writer import MOST_SECONDS, WriterName

T = TypeVar("T")

_OPTIONS = [
    click.option(
        "--writer",
        "writer_name",
        type=click.Choice(get_args(WriterName)),
        help="What writes the new text. The default, auto, takes claude, then anthropic, then builtin.",
    ),
    click.option("--model", "writer_model", metavar="NAME", help="The model of the writer."),
    click.option("--writer-url", metavar="URL", help="The base URL of the model API."),
    click.option(
        "--writer-command",
        metavar="'PROGRAM ARGS'",
        help="A program that reads the prompt on standard input and prints the answer. No shell runs it.",
    ),
    click.option(
        "--timeout",
        "writer_timeout",
        type=click.FloatRange(0, MOST_SECONDS, min_open=True),
        metavar="SECONDS",
        help="The time limit of one request, with its retries. The default is 300.",
    ),
]


def model_options(command: Callable[..., T]) -> Callable[..., T]:
    """The command gets one argument, `writer_flags`: the flags that the user gave, by settings key."""

    @wraps(command)
    def with_flags(*arguments: Any, **options: Any) -> T:
        flags = {key: options.pop(f"writer_{key}") for key in ("name", "model", "url", "command", "timeout")}
        if flags["command"] is not None:
            if flags["name"] not in (None, "auto", "command"):
                raise click.UsageError(f"--writer-command does not go with --writer {flags['name']}.")
            flags["name"] = "command"
        given = {f"writer.{key}": value for key, value in flags.items() if value is not None}
        return command(*arguments, writer_flags=given, **options)

    decorated: Callable[..., T] = with_flags
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def writer_options(command: Callable[..., T]) -> Callable[..., T]:
    """As `model_options`, with the flag that shapes the requests for a rewrite."""

    @click.option(
        "--small-model", is_flag=True, help="Send one sentence at a time, with exact hints. It implies --unsafe."
    )
    @wraps(command)
    def with_flag(*arguments: Any, small_model: bool, writer_flags: dict[str, object], **options: Any) -> T:
        shape = {"rewrite.small-model": True} if small_model else {}
        return command(*arguments, writer_flags=writer_flags | shape, **options)

    return model_options(with_flag)
