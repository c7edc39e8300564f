"""What a command says on standard error."""

from plainly.cli.main import CLEAN, ERROR, FINDINGS
from plainly.cli.output.text import one_line, show
from plainly.project.collection import Collected


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def tell(message: str) -> None:
    show(message, err=True)


def exit_code(collected: Collected, *, clean: bool) -> int:
    """Print the errors, which are the last thing that the user reads."""
    for message in collected.errors:
        tell(f"plainly: {one_line(message)}")
    return ERROR if collected.errors else CLEAN if clean else FINDINGS
