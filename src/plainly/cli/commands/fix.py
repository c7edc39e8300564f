"""`plainly fix`."""

import click

from plainly.cli.inputs import Inputs, input_options
from plainly.cli.output.messages import counted, exit_code, tell
from plainly.cli.output.text import print_findings
from plainly.cli.rewriting import delivery
from plainly.cli.vale_option import tell_conflicts
from plainly.rewrite_loop.run.fixing import fix_each, fix_json
from plainly.rewrite_loop.run.result_json import count_levels


@click.command("fix")
@input_options
@delivery.write_option
@click.option("--unsafe", is_flag=True, help="Also apply the fixes that can change the meaning. No guard checks them.")
@delivery.result_format_option
def command(inputs: Inputs, write: bool, unsafe: bool, output: str) -> int:
    """Apply the safe fixes, lint again, and report what is left.

    It shows a diff, and --write applies it. Standard input gives the new text on standard output.
    """
    collected = inputs.collect()
    files = []
    for file in fix_each(collected, unsafe=unsafe, write=write):
        files.append(file)
        if output == "text":
            delivery.show_result(file.source, file.proposed)
            print_findings(file.findings, file.text, err=True)

    left = [finding for file in files for finding in file.findings]
    tell_conflicts(left)
    if output == "rdjson":
        from plainly.cli.rewriting.suggestions import print_fixes

        print_fixes(files, unsafe=unsafe)
    if output == "json":
        delivery.print_json(collected, fix_json(files))
    else:
        levels, fixes = count_levels(left), sum(file.fixes for file in files)
        remaining = f"{counted(levels['errors'], 'error')} and {counted(levels['warnings'], 'warning')}"
        tell(f"{'Fixed' if write else 'The result fixes'} {counted(fixes, 'finding')}. Left: {remaining}.")
        changed = [file.source for file in files if file.fixes]
        is_preview = not write and output == "text"
        delivery.tell_fate(collected, changed, sum(file.written for file in files), is_preview=is_preview)
    return exit_code(collected, clean=all(file.is_clean for file in files))
