"""`plainly rules`."""

import json

import click

from plainly.cli.format_option import format_option
from plainly.cli.main import CLEAN
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.oracle.rule_json import rule_json
from plainly.oracle.rule_set import RuleSet
from plainly.terminal import printable

_COLOURS = {"error": "red", "warning": "yellow", "off": None}


@click.command("rules")
@settings_options
@format_option
def command(load: ConfigLoader, output: str) -> int:
    """List the rules, with their levels under the active settings."""
    rules = RuleSet.of(load().settings)
    if output == "json":
        click.echo(json.dumps({"rules": [rule_json(rule, rules) for rule in rules]}, indent=2))
        return CLEAN
    width = max(len(rule.id) for rule in rules)
    click.secho(f"{'RULE':{width}}  {'LEVEL':7}  {'FIX':6}  SUMMARY", bold=True)
    for rule in rules:
        level = rules.level(rule)
        shown = click.style(f"{level:7}", fg=_COLOURS[level], dim=level == "off")
        click.echo(f"{rule.id:{width}}  {shown}  {rule.fixes or '-':6}  {printable(rule.summary)}")
    click.echo("\nRun `plainly explain RULE` for the reason and the examples.")
    return CLEAN
