"""What `plainly lint --errors-only` shows of a run."""

from plainly.linting.lint_run import LintRun


def without_idle_warnings(run: LintRun) -> LintRun:
    """A warning that fails the run stays, because it is the reason for the exit code."""
    files = [
        file._replace(findings=[finding for finding in file.findings if file.source.settings.blocks(finding.severity)])
        for file in run.files
    ]
    blocks = run.collected.config.settings.blocks
    remarks = [(origin, one) for origin, one in run.remarks if one.resolved or blocks(one.as_finding(origin).severity)]
    return LintRun(run.collected, files, remarks)
