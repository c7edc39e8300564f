"""The settings of the write, commit and reply gates."""

from typing import Annotated, Literal

import msgspec

from plainly.settings.section import Count, Section

Mode = Literal["off", "on", "strict"]
Action = Literal["deny", "warn", "off"]


class ReplyGate(Section, frozen=True):
    """A reply fails only if it reaches all three thresholds."""

    enabled: bool = True
    profile: str = "chat"  # A built-in profile, or one of your own.
    min_words: Annotated[int, msgspec.Meta(ge=0)] = 40
    min_errors: Count = 2
    max_error_rate: Annotated[float, msgspec.Meta(ge=0)] = 1.0  # Errors for each 100 words.
    max_rewrites: Annotated[int, msgspec.Meta(ge=1, le=5)] = 2  # In strict mode.


class Gates(Section, frozen=True):
    mode: Mode = "on"
    write: Literal["auto", Action] = "auto"  # auto denies in a format for documentation, and else warns.
    write_paths: dict[str, Action] = msgspec.field(default_factory=dict)  # By glob, over `write`. The last match wins.
    commit: Action = "deny"
    pull_request: Action = "deny"  # Also for the issues, comments and releases of `gh`.
    repair: bool = True  # Apply the safe fixes to a tool call, where the host allows that.
    pass_resent: bool = True  # Let a call pass that comes again unchanged, after a denial or a repair.
    max_denials: Count = 3  # In a row, for one file or one message.
    rules_in_prompt: Literal["lazy", "always", "never"] = "lazy"
    badge: bool = True  # Show the mode and the last score, where the host has a place for them.
    on_failure: Literal["warn", "deny"] = "warn"  # What a tool call gets if plainly itself fails.
    observe: Literal["counts", "snippets", "off"] = "counts"
    reply: ReplyGate = ReplyGate()
