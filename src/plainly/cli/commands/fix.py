"""`plainly fix`."""

import click

from plainly.cli.inputs import Inputs, input_options
from plainly.cli.output.messages import counted, exit_code, tell
from plainly.cli.output.text import print_findings
from plainly.cli.rewriting import delivery
from plainly.cli.vale_option import tell_conflicts
from plainly.errors import PlainlyError
from plainly.normalizer import normalize
from plainly.oracle.finding import Finding
from plainly.oracle.finding_json import finding_json
from plainly.project.source import Source
from plainly.rewrite_loop.run.file_writes import needs_write, write_file


@click.command("fix")
@input_options
@delivery.write_option
@click.option("--unsafe", is_flag=True, help="Also apply the fixes that can change the meaning. No guard checks them.")
@delivery.format_option
def command(inputs: Inputs, write: bool, unsafe: bool, output: str) -> int:
    """Apply the safe fixes, lint again, and report what is left.

    It shows a diff, and --write applies it. Standard input gives the new text on standard output.
    """
    collected = inputs.collect()
    files: list[dict[str, object]] = []
    changed: list[Source] = []
    left: list[Finding] = []
    fixes = written = 0
    clean = True
    for source in collected.sources:
        try:
            result = normalize(
                source.text, source.name, source.settings, kind=source.kind, unsafe=unsafe, choose=source.choose
            )
        except PlainlyError as error:
            collected.errors.append(str(error))
            continue
        collected.skipped_paragraphs.update(result.report.document.skipped)
        is_written = write and write_file(source, result.text, collected.errors)
        if write and not is_written and needs_write(source, result.text):
            text, fixed, findings = source.text, 0, source.findings()
        else:
            text, fixed, findings = result.text, len(result.fixed), result.findings
        changed += [source] if fixed else []
        left += findings
        fixes, written = fixes + fixed, written + is_written
        clean = clean and not any(source.settings.blocks(finding.severity) for finding in findings)
        if output == "json":
            files.append(delivery.file_json(source, result.text, is_written))
        else:
            delivery.show_result(source, result.text)
            print_findings(findings, text, err=True)

    tell_conflicts(left)
    levels = delivery.count_levels(left)
    if output == "json":
        summary = {"files": len(files), "fixed": fixes, **levels}
        delivery.print_json(collected, {"files": files, "findings": list(map(finding_json, left)), "summary": summary})
    else:
        remaining = f"{counted(levels['errors'], 'error')} and {counted(levels['warnings'], 'warning')}"
        tell(f"{'Fixed' if write else 'The result fixes'} {counted(fixes, 'finding')}. Left: {remaining}.")
        delivery.tell_fate(collected, changed, written, is_preview=not write)
    return exit_code(collected, clean=clean)
