"""`plainly explain`."""

import json
from textwrap import fill, indent

import click

from plainly.cli.format_option import format_option
from plainly.cli.main import CLEAN
from plainly.cli.rule_facts import FIXES
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.oracle.rule_json import rule_json
from plainly.oracle.rule_set import RuleSet
from plainly.terminal import printable

_WIDTH = 80


@click.command("explain")
@click.argument("name", metavar="RULE")
@settings_options
@format_option
def command(name: str, load: ConfigLoader, output: str) -> int:
    """Show the reason and the examples of a rule. RULE is an id or an alias."""
    settings = load().settings
    rules = RuleSet.of(settings)
    rule = rules.find(name)
    if output == "json":
        click.echo(json.dumps(rule_json(rule, rules), indent=2))
        return CLEAN
    click.secho(printable(f"{rule.id}: {rule.summary}\n"), bold=True)
    if rule.reason:
        click.echo(f"{_wrapped(rule.reason)}\n")
    if rule.is_teams and rule.limit and rules.level(rule) != "off":
        click.echo(f"{printable(rule.limit(settings).statement)}\n")
    for title, colour, example in (("Bad:", "red", rule.bad), ("Good:", "green", rule.good)):
        if example:
            click.secho(title, fg=colour)
            click.echo(indent(_wrapped(example), "  ") + "\n")
    facts = {
        "Level": rules.level(rule),
        "Profiles": ", ".join(f"{profile} {level}" for profile, level in rule.levels.items()),
        "Fix": FIXES[rule.fixes],
        "Aliases": ", ".join(rule.aliases) or "none",
    }
    for label, fact in facts.items():
        click.echo(f"{label + ':':10}{fact}")
    return CLEAN


def _wrapped(text: str) -> str:
    return "\n".join(fill(line, _WIDTH, break_on_hyphens=False) for line in printable(text).split("\n"))
