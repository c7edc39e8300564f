"""`plainly doctor`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from plainly import __version__
from plainly.cli.host_options import GIT, project_option
from plainly.cli.main import CLEAN, FINDINGS
from plainly.config import Config, load_config
from plainly.config.discovery import find_project_file, find_root
from plainly.errors import PlainlyError
from plainly.files import write_text
from plainly.install import git
from plainly.install.hosts import INSTALLERS
from plainly.install.installer import Diagnosis
from plainly.oracle.language.model import ensure_model, find_model
from plainly.oracle.language.pipeline import load_pipeline
from plainly.places import state_folder
from plainly.rewrite_loop.writers import choose_writer
from plainly.terminal import printable

_Part = tuple[str, list[Diagnosis]]

_MEND_FILE = "Mend or remove that file."


@click.command("doctor")
@click.option("--download", is_flag=True, help="Get the language model if it is not on this machine.")
@project_option
def command(download: bool, project: Path | None) -> int:
    """Check the model, the settings, the writer and each installed host, and say how to mend each fault.

    It checks what you installed for yourself and for this project. It calls no model of a writer.
    The exit code is 1 if there is a fault.
    """
    click.echo(f"plainly {__version__}")
    faults = 0
    for title, checks in _parts(download, project):
        click.secho(f"\n{title}", bold=True)
        for check in checks:
            _show(check)
            faults += bool(check.remedy)
    click.echo(f"\n{faults or 'No'} fault{'' if faults == 1 else 's'}.")
    return FINDINGS if faults else CLEAN


def _parts(download: bool, project: Path | None) -> Iterator[_Part]:
    yield "Language model", _checked(partial(_model, download), _model_remedy(download))
    yield from _settings_and_writer()
    yield "State", _checked(_state, "Make that folder writable, or set XDG_STATE_HOME to another one.")
    hosts = list(_hosts(project))
    names = ", ".join([*INSTALLERS, GIT])
    yield from hosts or [
        ("Hosts", [Diagnosis(f"No gates are installed. `plainly install HOST` adds them to: {names}.")])
    ]


def _checked(examine: Callable[[], list[Diagnosis]], remedy: str) -> list[Diagnosis]:
    """One broken part must not hide the state of the others."""
    try:
        return examine()
    except (PlainlyError, OSError) as error:
        return [Diagnosis(str(error), remedy)]


def _model(download: bool) -> list[Diagnosis]:
    if not (folder := ensure_model() if download else find_model()):
        return [Diagnosis("The language model is not on this machine.", "Run `plainly doctor --download`.")]
    load_pipeline()
    return [Diagnosis(f"spaCy loads the model in {folder}.")]


def _model_remedy(download: bool) -> str:
    return f"Mend that cause, and run `plainly doctor{'' if download else ' --download'}` again."


def _settings_and_writer() -> Iterator[_Part]:
    try:
        config = load_config(Path.cwd())
    except (PlainlyError, OSError) as error:
        yield "Settings", [Diagnosis(str(error), "Mend that setting. Until then, plainly checks no text here.")]
        return
    yield "Settings", _settings(config)
    remedy = "Mend that cause, or choose another writer with `plainly config set --user writer.name NAME`."
    yield "Writer", _checked(partial(_writer, config), remedy)


def _settings(config: Config) -> list[Diagnosis]:
    files = [Diagnosis(f"{file} is valid.") for file in config.files]
    summary = f"The profile is {config.profile_name().value}. The mode of the gates is {config.settings.gates.mode}."
    return [*(files or [Diagnosis("There is no settings file.")]), *map(Diagnosis, config.notes), Diagnosis(summary)]


def _writer(config: Config) -> list[Diagnosis]:
    chosen = choose_writer(config.settings)
    model = f" with the model {chosen.model}" if chosen.model else ""
    checks = [Diagnosis(f"`plainly rewrite` uses {chosen.name}{model}. {chosen.reason}")]
    if chosen.writer is None:
        checks.append(Diagnosis("That writer has no model, so it can only apply the fixes of the rules."))
    return checks


def _state() -> list[Diagnosis]:
    probe = Path(state_folder(), "doctor-probe")
    write_text(probe, "", private=True)
    probe.unlink(missing_ok=True)
    return [Diagnosis(f"plainly can write to {probe.parent}.")]


def _hosts(project: Path | None) -> Iterator[_Part]:
    root = project or _project_root()
    scopes: dict[str, Path | None] = {} if project else {"for the user": None}
    if project or root.resolve() != Path.home().resolve():  # In the home folder, both scopes name the same files.
        scopes["for this project"] = root
    for name, host in INSTALLERS.items():
        for scope, folder in scopes.items():
            if checks := _checked(partial(host.check, folder), _MEND_FILE):
                yield f"{name}, {scope}", checks
    if checks := git.check(Path.cwd()):
        yield f"{GIT}, for this repository", checks


def _project_root() -> Path:
    try:
        return find_root(Path.cwd(), find_project_file(Path.cwd()))
    except (PlainlyError, OSError):  # The part on the settings reports this.
        return find_root(Path.cwd(), None)


def _show(check: Diagnosis) -> None:
    label = click.style("fault", fg="red") if check.remedy else click.style("ok   ", fg="green")
    text = f"{check.text}\n{check.remedy}".strip()
    click.echo(f"  {label}  " + printable(text).replace("\n", "\n" + " " * 9))
