"""What the gates know of one file or one message of a tool call."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from plainly.digests import short_digest
from plainly.gates.assessment import Assessment, TextChange, assess_change
from plainly.gates.events import ToolCall
from plainly.gates.old_text import Past, old_fingerprints
from plainly.gates.situation import Situation
from plainly.gates.targets import Target


@dataclass(frozen=True)
class Subject:
    target: Target
    change: TextChange
    assessment: Assessment
    digests: tuple[str, ...] = ()  # Of the call and of its result. Either one tells that the model sent it again.
    is_resent: bool = False  # A denial or a repair is due, but the model stands by these words.
    is_unreadable: bool = False  # Only a run can give its text.
    fails: bool = False


def weigh(
    event: ToolCall,
    target: Target,
    change: TextChange,
    situation: Situation,
    *,
    repair: bool,
    moved: Collection[str] = (),
    drafts: Collection[Path] = (),
    is_unreadable: bool = False,
) -> Subject:
    """`moved` has the fingerprints of the findings that the same call cuts from another file.

    `drafts` are the files that a message comes from. Like the plans of the model, they make no text old.
    """
    # An amend, a squash or a pull request repeats the words of a commit.
    past = Past(new_files=[*drafts, *map(Path, situation.session.own_notes)], has_messages=not target.is_file)
    old = old_fingerprints(change, target, situation.session, past, moved)
    digests = (short_digest(event), short_digest((target.key, change.after)))
    is_again = situation.gates.pass_resent and not set(digests).isdisjoint(situation.session.challenged)
    can_deny, repair = target.action == "deny", repair and target.action == "deny" and situation.can_repair
    assessment = assess_change(change, repair=repair and not is_again, old=old)
    must_be_read = situation.mode == "strict" or situation.gates.on_failure == "deny"
    objects = can_deny and bool(assessment.errors or (is_unreadable and must_be_read))
    is_resent = is_again and (objects or (repair and any(finding.fix for finding in assessment.findings)))
    return Subject(target, change, assessment, digests, is_resent, is_unreadable, fails=objects and not is_again)
