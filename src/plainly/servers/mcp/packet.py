"""The packet of a session as a result: it names tools in place of commands, and a long one comes in pages."""

from plainly.errors import PlainlyError
from plainly.prompts import render
from plainly.rewrite_loop.attempt.tasks import tasks_of
from plainly.rewrite_loop.sessions.packet import packet_of, standing_of
from plainly.rewrite_loop.sessions.store import Session
from plainly.servers.mcp.room import ROOM_FOR_A_PAGE, first_within, fitted, short_finding
from plainly.servers.mcp.tool import Json

_BY_FILE = ("optional", "safe_fixes", "files")


def packet_result(session: Session, extras: Json | None = None, offset: int = 0) -> Json:
    packet: Json = packet_of(session, brief=True)
    passages = packet["passages"]
    for holder in (packet, *passages, *packet["optional"]):
        holder |= {
            key: list(map(short_finding, holder[key])) for key in ("findings", "warnings", "left") if key in holder
        }
    if offset and offset >= len(passages):
        raise PlainlyError(f'The session has {len(passages)} open passages, so "offset" must be less. Start from 0.')
    page = _page(passages[offset:])
    later = passages[offset + len(page) :]
    paths, ids = {one.get("path") for one in page}, {one["id"] for one in page}
    next_offset = offset + len(page) if later and later[0].get("path") in paths else None
    tasks = [task for state in session.states for task in tasks_of(state) if task.passage.id in ids]
    packet["next_action"] = render(
        "mcp/next_action.j2",
        **standing_of(session, tasks),
        next_offset=next_offset,
        later_files=len({one.get("path") for one in later} - paths),
    )
    if len(page) < len(passages):
        # What is about the other files comes with their passages.
        shown = {key: [one for one in packet[key] if one.get("path") in paths] for key in _BY_FILE if key in packet}
        shown["passages"] = page
        omitted = {key: len(packet[key]) - len(some) for key, some in shown.items() if len(some) < len(packet[key])}
        packet |= {**shown, "omitted": omitted}
    if next_offset:
        packet["next_offset"] = next_offset
    return fitted(packet | (extras or {}), whole=["passages"])


def _page(passages: list[Json]) -> list[Json]:
    """Whole files where that is possible, because each file counts its own attempts."""
    page = first_within(passages, ROOM_FOR_A_PAGE, at_least=1)
    if len(page) == len(passages):
        return page
    return [one for one in page if one.get("path") != passages[len(page)].get("path")] or page
