"""`plainly init`: ask a few questions, and write a settings file."""

from pathlib import Path

import click

from plainly.cli.profile_offer import error_counts, offer_lines
from plainly.config import editing
from plainly.config.settings_file import BUILT_IN_PROFILES, settings_table
from plainly.errors import PlainlyError
from plainly.settings import Settings
from plainly.terminal import printable


@click.command("init")
@click.option("--user", is_flag=True, help="Write your own file, not that of the project.")
@click.option("--profile", type=click.Choice(BUILT_IN_PROFILES), help="Take this profile, with no question.")
@click.option("-y", "--yes", is_flag=True, help="Ask nothing, and take the defaults.")
def command(user: bool, profile: str | None, yes: bool) -> None:
    """Ask a few questions, and write a settings file. The settings of .simple-english.json carry over."""
    file = editing.file_to_edit(Path.cwd(), of_user=user)
    if file.exists() and settings_table(file) is not None:
        raise PlainlyError(f"{file} has settings already, so it stays as it is. Use `plainly config set`.")
    if not profile:
        click.echo("\n".join(offer_lines()))
        if counts := "" if user else error_counts(file.parent):
            click.echo(printable(counts))
    editing.set_values(file, {"profile": profile or Settings().profile} if yes else _answers(profile))
    click.echo(printable(f"Wrote {file}. Next, run `plainly lint .`, or `plainly baseline` in an old repository."))


def _answers(profile: str | None) -> dict[str, str]:
    default = Settings()
    questions = {
        "profile": ("Which profile?", BUILT_IN_PROFILES, default.profile),
        "text-type": ("Which type of text?", ("descriptive", "procedural", "auto"), default.text_type),
        "fail-on": ("Which is the lowest level that fails?", ("error", "warning"), default.fail_on),
    }
    answers = {"profile": profile} if profile else {}
    for key, (question, choices, usual) in questions.items():
        if key not in answers:
            answers[key] = click.prompt(question, type=click.Choice(choices), default=usual)
    if terms := click.prompt("Which project terms must always pass? Use commas", default="", show_default=False):
        answers["words.glossary"] = terms
    return answers
