"""What a host can tell the gates. Each path is absolute."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Delivery:
    """For a host that runs the hooks of both the user and the project. Of the two, only the first gets a verdict."""

    install: str
    event_id: str  # The same for both.


@dataclass(frozen=True)
class Caller:
    host: str
    session: str  # The host's own id. Sessions share no state.
    folder: Path  # The settings of this project apply.
    environ: Mapping[str, str]
    can_repair: bool = True  # Whether the host can change the input of a tool without an approval.
    delivery: Delivery | None = None
    can_ask: bool = False  # Whether the host can put a tool call to the user.
    reports_other_tools: bool = False  # Whether the host sends each `OtherTool`.


@dataclass(frozen=True)
class Write:
    path: Path
    text: str


@dataclass(frozen=True)
class Replacement:
    old: str
    new: str
    everywhere: bool = False


@dataclass(frozen=True)
class FileEdit:
    """Each replacement matches the file as it is now, and not the result of an earlier one."""

    path: Path
    replacements: tuple[Replacement, ...]


@dataclass(frozen=True)
class CellEdit:
    """New text for one cell of a notebook."""

    path: Path
    text: str
    replaces: str = ""  # The id of the old cell. A new cell has none.
    cell_type: str = ""  # That of the old cell, if it is empty.


@dataclass(frozen=True)
class Patch:
    """The input of the tool `apply_patch`. It can change several files, and gets one verdict and no repair."""

    text: str
    cwd: Path


@dataclass(frozen=True)
class Shell:
    command: str
    cwd: Path


@dataclass(frozen=True)
class OtherTool:
    """A call of a tool that no gate can read, such as one of an MCP server."""

    arguments: str
    cwd: Path


@dataclass(frozen=True)
class FailedEdit:
    """For a host that refuses an edit before its hook runs. If a repair is the cause, `repaired` is one that fits."""

    edit: FileEdit


@dataclass(frozen=True)
class Subagent:
    """A subagent starts. The verdict has its rules card as `context`."""


@dataclass(frozen=True)
class Start:
    """A session starts, resumes, or lost its context. The verdict has the rules card as `context`.

    A host that builds its system prompt anew for each turn can ask again with `fresh=False`.
    """

    fresh: bool = True


@dataclass(frozen=True)
class Prompt:
    """The user sent a prompt. The `context` has the card if the model lacks it, and the feedback that waits."""

    text: str = ""


@dataclass(frozen=True)
class Reply:
    """A finished reply of the main agent, where the host cannot block. Its feedback waits for a `Stop` or `Prompt`."""

    text: str


@dataclass(frozen=True)
class Stop:
    """The main agent wants to end its turn, and the host can refuse. Leave out `text` after a `Reply`."""

    text: str | None = None


@dataclass(frozen=True)
class Hold:
    """A reply that the user did not see yet. The verdict has a `question` for the model, or the `reply` to show."""

    text: str


@dataclass(frozen=True)
class HoldAnswer:
    """What the model said to the last `question`, or None if it failed. The verdict is as for a `Hold`."""

    text: str | None


@dataclass(frozen=True)
class Command:
    """The words after `/plainly`. Show the `notice`. If there is a `context`, give that to the model as a prompt."""

    arguments: str


@dataclass(frozen=True)
class AskStatus:
    """Only the `status`. It changes nothing."""


Repairable = Write | FileEdit | CellEdit | Shell
ToolCall = Repairable | Patch | OtherTool | FailedEdit
Conversation = Start | Subagent | Prompt | Reply | Stop | Hold | HoldAnswer
Event = ToolCall | Conversation | Command | AskStatus
