"""Lists the prose of a command: its messages, and the text that it puts in files."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from plainly.gates.shell.machine import Machine
from plainly.gates.shell.messages import PROGRAMS, Message, messages_of
from plainly.gates.shell.script import find_calls
from plainly.gates.shell.value import UNKNOWN_PART, Value, literal
from plainly.gates.shell.words import substitute

OPAQUE_WORD = "SOME_VALUE"  # To the rules, this is a name.


@dataclass(frozen=True)
class WrittenFile:
    path: Path
    text: Value


def find_texts(command: str, cwd: Path) -> list[Message | WrittenFile]:
    """Each part of a text that only a run can give is one opaque word."""
    machine = Machine(str(cwd))
    messages = [message for call in find_calls(command, machine, PROGRAMS) for message in messages_of(call)]
    drafts = {path for message in messages for path in message.drafts}
    files = [
        WrittenFile(Path(path), text)
        for path, text in machine.written.items()
        if literal(path).known and path not in {*drafts, os.devnull}
    ]
    texts: list[Message | WrittenFile] = [*files, *messages]
    return [replace(one, text=substitute(one.text, UNKNOWN_PART, lambda _: literal(OPAQUE_WORD))) for one in texts]


def is_unreadable(text: Value) -> bool:
    """Whether only a run can give its words."""
    return OPAQUE_WORD in text.text and not re.search(r"\w", text.text.replace(OPAQUE_WORD, ""))
