"""After a repair, the model still has its own words in mind. This finds the repaired text for its next edit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from plainly.alignment import Alignment
from plainly.gates.events import FileEdit, Replacement
from plainly.gates.host_session import HostSession, with_latest
from plainly.gates.replacing import apply_replacements
from plainly.oracle.source import LINE_END

# A repair can wrap its paragraph anew, which moves the spaces and the marks at the start of each line.
_GAP = " \t\r\n>#/"
_TOKEN = re.compile(rf"[\w'’]+|[^{_GAP}]")
_MOST_FILES = 50
_MOST_PAIRS = 100


def note_repair(key: str, sent: str, repaired: str, session: HostSession) -> None:
    old, new = _TOKEN.findall(sent), _TOKEN.findall(repaired)
    pairs = []
    for operation, old_start, old_end, new_start, new_end in Alignment(old, new).get_opcodes():
        if operation != "equal":
            lead = operation == "insert" and old_start > 0  # New words need an old one to hold on to.
            pairs.append((" ".join(old[old_start - lead : old_end]), " ".join(new[new_start - lead : new_end])))
    pairs = with_latest(session.repairs.pop(key, []), pairs, _MOST_PAIRS)
    session.repairs = dict([*session.repairs.items(), (key, pairs)][-_MOST_FILES:])


def fitted(edit: FileEdit, key: str, saved: str, session: HostSession) -> FileEdit:
    """The edit with each old text as the file has it now."""
    if not (pairs := session.repairs.get(key)):
        return edit
    return replace(
        edit, replacements=tuple(_fitted(one, LINE_END.sub("\n", saved), pairs) for one in edit.replacements)
    )


def _fitted(replacement: Replacement, saved: str, pairs: Sequence[tuple[str, str]]) -> Replacement:
    old = replacement.old
    if not old.strip(_GAP) or apply_replacements(saved, [replacement]):
        return replacement
    start, end = old[: -len(old.lstrip(_GAP))], old[len(old.rstrip(_GAP)) :]
    forms = {start + found.lstrip(_GAP) + end for found in _pattern(old, pairs).findall(saved) if found}
    forms = {form for form in forms if form in saved}
    return replace(replacement, old=forms.pop()) if len(forms) == 1 else replacement


def _pattern(old: str, pairs: Sequence[tuple[str, str]]) -> re.Pattern[str]:
    """It takes each of the model's words both ways, because a repair leaves the old text and the code alone."""
    tokens, parts = _TOKEN.findall(old), []
    sent_forms = sorted({tuple(sent.split(" ")) for sent, _ in pairs}, key=len, reverse=True)
    position = 0
    while position < len(tokens):
        fitting = (form for form in sent_forms if tuple(tokens[position : position + len(form)]) == form)
        own = next(fitting, (tokens[position],))
        forms = [own, *(new.split() for sent, new in pairs if sent == " ".join(own))]
        parts.append("|".join("".join(f"[{_GAP}]*+{re.escape(token)}" for token in form) for form in forms))
        position += len(own)
    return re.compile("".join(f"(?>{part})" for part in parts))
