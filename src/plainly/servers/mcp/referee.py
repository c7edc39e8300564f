"""The tools of referee mode. The docstring of each is what the agent reads."""

import os
import secrets
from pathlib import Path

import msgspec

from plainly.diffs import unified_diff
from plainly.digests import short_digest
from plainly.errors import PlainlyError
from plainly.prompts import render
from plainly.rewrite_loop.sessions import actions, store
from plainly.rewrite_loop.sessions.store import Session
from plainly.servers.mcp import results
from plainly.servers.mcp.arguments import InSession, Record, Show, Start
from plainly.servers.mcp.packet import packet_result
from plainly.servers.mcp.project import Project
from plainly.servers.mcp.room import fitted, short_diff
from plainly.servers.mcp.texts import collect_texts, notes_on, require_results
from plainly.servers.mcp.tool import Call, Json, Tool


def start(arguments: Start, call: Call) -> Json:
    """Start to make a text, or files and folders, plain with no change of meaning. You write, and plainly judges.

    It opens a new session, applies the safe fixes to a copy, and gives the passages that you must rewrite.
    It changes no file. Follow the "next_action" of the result.
    """
    flags = {"rewrite.max-attempts": arguments.max_attempts, **actions.REQUIRED_SETTINGS}
    collected = collect_texts(arguments, call, flags)
    if not collected.sources and not collected.errors:
        raise PlainlyError(f"These paths have no {'changed ' * bool(arguments.since)}file with prose.")
    actions.require_sources(collected)
    # No two calls share a name, so no agent can replace the work of another one, in this project or in any other.
    name = _prefix_of(call.project) + secrets.token_hex(4)
    with call.progress(len(collected.sources)) as advance:
        session = actions.start(name, collected.sources, all_passages=arguments.all_passages, after_each=advance)
    extras = notes_on(collected, (finding for state in session.states for finding in state.findings))
    if arguments.guide and (first := next((one for one in session.states if one.phase == "reworking"), None)):
        extras["guide"] = render("editing_guide.j2", settings=first.settings)
    return packet_result(session, extras)


def record(arguments: Record, call: Call) -> Json:
    """Send your rewrites for a session, and get what is left to do. It changes no file.

    A rewrite that changes the meaning or adds a finding is refused, with the reason. Each call uses one attempt of
    each file that it names, so send all passages at once. It also takes the "verdicts" of a review, with no attempt.
    """
    name = _own_session(arguments, call).name
    if bool(arguments.verdicts) == bool(arguments.passages or arguments.leave):
        raise PlainlyError('Give either "passages" and "leave", or "verdicts". No attempt was used.')
    if arguments.verdicts:
        return packet_result(actions.record_review(name, arguments.verdicts))
    submission = msgspec.json.encode({"passages": arguments.passages, "leave": arguments.leave})
    return packet_result(actions.record(name, submission.decode()))


def review(arguments: InSession, call: Call) -> Json:
    """For a fresh reader, such as a subagent: get the prompt that asks for verdicts on the rewrites of a session.

    The agent that wrote them must not answer it. That agent sends the reader's answer to `record`, as "verdicts".
    """
    return {"prompt": actions.review_prompt(_own_session(arguments, call).name)}


def show(arguments: Show, call: Call) -> Json:
    """Show where a session stands, the next page of its passages, or its changes so far. It uses no attempt."""
    session = _own_session(arguments, call)
    extras = {}
    if arguments.diff:
        diffs = ((state.path, unified_diff(state.path, state.original, state.text)) for state in session.states)
        extras["diffs"] = [{"path": path, "diff": short_diff(f"{diff}\n")} for path, diff in diffs if diff]
    return packet_result(session, extras, arguments.offset)


def apply(arguments: InSession, call: Call) -> Json:
    """Write the safe fixes and the accepted rewrites of a session to its files. No other tool changes a file.

    It refuses a file that changed since `start`, and still writes the others.
    """
    errors: list[str] = []
    # A link can take the place of a file or a folder after the start, so each path gets its check again.
    applied = actions.apply(_own_session(arguments, call).name, errors, check=call.project.existing)
    require_results(applied, errors)
    files = [{"path": os.path.relpath(file, call.project.root), "written": written} for file, written in applied]
    return fitted({"files": files, "errors": errors})


def _prefix_of(project: Project) -> str:
    return f"mcp-{short_digest(str(project.root))[:6]}-"


def _own_session(arguments: InSession, call: Call) -> Session:
    """All projects share one store. A session of the command line counts too, if its files are in this project."""
    session, project = store.load(arguments.session), call.project

    def is_ours(file: str | None) -> bool:
        if file is None:
            return session.name.startswith(_prefix_of(project))
        return any(Path(form(file)).is_relative_to(project.root) for form in (os.path.normpath, os.path.realpath))

    if not all(is_ours(draft.file) for draft in session.drafts):
        raise PlainlyError(f'The session "{session.name}" is not from the project {project.root}. Call `start`.')
    return session


TOOLS = (
    Tool(start, "Start a rewrite", results.Packet, changes="session"),
    Tool(record, "Submit rewrites", results.Packet, changes="session"),
    Tool(review, "Get the prompt for a fresh reader", results.ReviewPrompt),
    Tool(show, "Show a session", results.Packet),
    Tool(apply, "Write the result to the files", results.Applied, changes="files"),
)
