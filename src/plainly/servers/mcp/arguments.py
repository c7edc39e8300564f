"""The arguments of the tools. No argument names a setting that runs a program or chooses a model."""

from typing import Annotated

import msgspec

from plainly.oracle.formats import KINDS
from plainly.rewrite_loop.referee.leaving import Plea
from plainly.servers.mcp.tool import about
from plainly.settings.rewrite import MOST_ATTEMPTS

_Kind = Annotated[
    str, msgspec.Meta(description="Forces a format. By default, the name decides.", extra_json_schema={"enum": KINDS})
]
_Profile = Annotated[str, about("Replaces the profile of the project: docs, plain, chat, peer-eng, ste, or its own.")]
_Offset = Annotated[int, msgspec.Meta(ge=0, description='The "next_offset" of the last result.')]


class Arguments(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Texts(Arguments, frozen=True, kw_only=True):
    paths: Annotated[list[str], about("Files and folders of the project. With no paths and no text, all of it.")] = []
    text: Annotated[str | None, about('A text that is in no file, in place of "paths".')] = None
    filename: Annotated[
        str, about('The path that "text" is for, which gives its format and settings. The default is Markdown.')
    ] = ""
    kind: _Kind | None = None
    profile: _Profile = ""
    since: Annotated[
        str, about("Only what is new since the merge base with this git name. HEAD gives what is not committed.")
    ] = ""
    baseline: Annotated[bool, about("Leave out the findings that the baseline of the project accepts.")] = True


class CheckedTexts(Texts, frozen=True, kw_only=True):
    select: Annotated[list[str], about("Run only the rules with these ids.")] = []


class Lint(CheckedTexts, frozen=True, kw_only=True):
    limit: Annotated[int, msgspec.Meta(ge=0, description="The most findings to give. With 0, only the counts.")] = 50
    offset: _Offset = 0


class Fix(CheckedTexts, frozen=True, kw_only=True):
    unsafe: Annotated[bool, about("Also the fixes that can change the meaning. Check the result with `guard`.")] = False


class Guard(Arguments, frozen=True, kw_only=True):
    old: Annotated[str | None, about("The text before the rewrite.")] = None
    new: Annotated[str | None, about("The text after the rewrite.")] = None
    old_path: Annotated[str, about('A file of the project, in place of "old".')] = ""
    new_path: Annotated[str, about('A file of the project, in place of "new".')] = ""
    filename: Annotated[str, about("The path that gives the format and the settings, if both versions are text.")] = ""
    kind: _Kind | None = None


class Explain(Arguments, frozen=True, kw_only=True):
    rule: Annotated[str, about("The id or an alias of a rule. With none, the result has each rule.")] = ""
    profile: _Profile = ""


class Start(Texts, frozen=True, kw_only=True):
    all_passages: Annotated[bool, about("Offer the clean passages too, for the style guide.")] = False
    max_attempts: Annotated[int, msgspec.Meta(ge=1, le=MOST_ATTEMPTS, description="For each file.")] | None = None
    guide: Annotated[bool, about("Add the guide to good rewrites. Turn it off only if you have it already.")] = True


class InSession(Arguments, frozen=True, kw_only=True):
    session: Annotated[str, about('The "session" of the result of `start`.')]


class Record(InSession, frozen=True, kw_only=True):
    passages: Annotated[
        dict[str, str],
        about("The whole new text of each passage, by id. Keep its inline markup. Add no list or comment marker."),
    ] = {}
    leave: Annotated[
        list[Plea],
        about("The findings that stay, because each repair is worse. For a long sentence, give its first four words."),
    ] = []
    verdicts: Annotated[
        str, about("The whole answer of a fresh reader to the prompt of `review`. Send it with no rewrites.")
    ] = ""


class Show(InSession, frozen=True, kw_only=True):
    offset: _Offset = 0
    diff: Annotated[bool, about("Add the changes that `apply` makes.")] = False
