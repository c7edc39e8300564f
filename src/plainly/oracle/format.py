"""How a format is declared. Other code asks for these facts, and never tests the name of a kind."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from plainly.oracle.line_syntax import LineSyntax
from plainly.oracle.outline import Outline

if TYPE_CHECKING:
    from plainly.oracle.strings.string_map import String


class Format(NamedTuple):
    kind: str  # The name for `--kind`.
    outline: Callable[[str, str], Outline]  # From the text, which has LF line ends, and the path.
    suffixes: tuple[str, ...] = ()  # In lower case, with the dot.
    file_names: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    shared_suffixes: tuple[str, ...] = ()  # A file with one of these has this format only if it `claims` the text.
    claims: Callable[[str, str], bool] = lambda source, path: False
    # The JSON or YAML strings that hold Markdown. From the text as it was saved, the path and `check.keys`.
    strings: Callable[[str, str, Sequence[str]], list["String"]] = lambda source, path, keys: []

    # What the file is.
    is_documentation: bool = False  # By default, the write gate denies an error in it. Elsewhere it only warns.
    is_code: bool = False  # Its prose is in comments.
    can_be_code: bool = False  # It can be a script with no suffix.
    has_cells: bool = False  # Its prose stands between cells of code and their outputs.
    is_message: bool = False  # It starts with a subject, and it is no file of the project.

    # What its markup means.
    html: Literal["none", "elements", "whole"] = "none"  # It can hold HTML elements, or it is an HTML page.
    has_bare_data: bool = False  # YAML, settings and log lines can stand in it with no markup around them.
    has_bare_paragraphs: bool = False  # Only blank lines set a paragraph off, so a fix can delete a whole one.
    has_heading_anchors: bool = True  # The anchor of a heading comes from its words.
    before_own_anchor: str = ""  # A pattern for the text before a heading that is an exception to that.
    links_by_title: bool = False  # A link can name a section by each letter of its title, also its case.
    outline_states_places: bool = False  # No indent shows them, so landmarks do: "depth N", "code N" and "cell N".
    has_hard_breaks: bool = False  # Two spaces or a backslash at the end of a line force a break.
    has_tight_lists: bool = False  # A blank line in one item changes the spacing of the whole list.
    underlines: str = ""  # The mark below a heading of each level. Any other mark is the next level in its page.
    comment: tuple[str, str] = ("", "")  # What opens and what closes a comment that holds a directive.
    other_comments: tuple[tuple[str, str], ...] = ()  # For the parts of a file where that one is no comment.
    favours_sentence_lines: bool = False  # Its own guide tells authors to start each sentence on a new line.
    line_syntax: LineSyntax | None = None
    usual_width: int | None = None  # Where to wrap, if the text itself does not show that.
