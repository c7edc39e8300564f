"""Says why a call failed, to an agent that has tools and no commands."""

import traceback

from plainly.errors import PlainlyError
from plainly.rewrite_loop.sessions.step_error import Step, StepError
from plainly.terminal import printable

_MOST_CHARACTERS = 4000
_WAYS_OUT: dict[Step, str] = {
    "start": "Call `start` to open one.",
    "show": "Call `show` for the result.",
    "review": "The reader must answer the prompt of `review`. Send that answer with all its tags.",
}
_FLAGS_AS_ARGUMENTS = {"the command line: ": "the arguments: ", "--diff: ": '"since": ', "Use --kind ": 'Use "kind" '}


def message_of(error: Exception) -> str:
    if isinstance(error, StepError):
        message = f"{error.fact} {_WAYS_OUT[error.way_out]}"
    elif isinstance(error, PlainlyError | OSError):
        message = str(error)
        for flag, argument in _FLAGS_AS_ARGUMENTS.items():
            message = message.replace(flag, argument)
    else:
        traceback.print_exception(error)
        message = f"Internal error of plainly: {error!r}. The log of the server shows where."
    return printable(message if len(message) <= _MOST_CHARACTERS else f"{message[:_MOST_CHARACTERS]} [cut]")
