"""`plainly lint`."""

import json

import click

from plainly.cli.inputs import Inputs, input_options
from plainly.cli.main import CLEAN, ERROR, FINDINGS
from plainly.cli.output.json_format import finding_json
from plainly.cli.output.text import one_line, print_findings, show
from plainly.errors import PlainlyError
from plainly.oracle.engine import examine


@click.command("lint")
@input_options
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text")
def command(inputs: Inputs, output: str) -> int:
    """Report the findings in files, folders or standard input."""
    collected = inputs.collect()
    shown, blocked = [], False
    for source in collected.sources:
        try:
            findings = source.choose(examine(source.text, source.name, source.settings, kind=source.kind))
        except PlainlyError as error:
            collected.errors.append(str(error))
            continue
        blocked |= any(source.settings.blocks(finding.severity) for finding in findings)
        shown += map(finding_json, findings)
        if output == "text":
            print_findings(findings, source.text)
    if output == "json":
        click.echo(json.dumps({"findings": shown, "skipped": [item._asdict() for item in collected.skipped]}))
    for message in collected.errors:
        show(f"plainly: {one_line(message)}", err=True)
    return ERROR if collected.errors else FINDINGS if blocked else CLEAN
