"""Reads the files that settings point to: word lists and style guidance."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from plainly.config.layers import Layer, SetValue, blaming
from plainly.config.schema import FILE_KEYS, Key, dotted, shown
from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.oracle.source import with_plain_line_ends

_PROSE_SUFFIXES = (".md", ".markdown", ".txt", ".rst", ".adoc")
_COMMENT = re.compile(r"(?<!\S)#.*")
_OTHER_SEPARATOR = re.compile(r"[\t,;→]|->|: ")


class _ApprovedList(msgspec.Struct, rename="camel"):
    approved_words: list[str]


def read_unicode(path: Path) -> str:
    """The text with no byte order mark and with LF line ends."""
    return with_plain_line_ends(read_text(path)).text


def linked_path(name: str, folder: Path, environ: Mapping[str, str]) -> Path:
    path = Path(environ["HOME"], name[2:]) if name.startswith("~/") and "HOME" in environ else folder / name
    if not os.path.isfile(path):
        raise PlainlyError(f"there is no file {path}.")
    return path


def with_linked_files(layer: Layer, folder: Path, environ: Mapping[str, str], fence: Path | None = None) -> Layer:
    """Replace each key that names a file with the setting that the file holds.

    A path is relative to `folder`. Settings that are not the user's own get a `fence`: the folder of the project.
    """
    loaded = {key: entry for key, entry in layer.items() if key not in FILE_KEYS}
    for key in FILE_KEYS.keys() & layer.keys():
        name, origin = layer[key]
        with blaming(f'{origin}: "{dotted(key)}"'):
            if FILE_KEYS[key] in layer:
                raise PlainlyError(f'"{dotted(FILE_KEYS[key])}" is set too. Keep one of the two.')
            path = linked_path(name, folder, environ)
            if fence:
                _check_is_safe(key, path.resolve(), fence.resolve())
            content = _content(key, path)
            if key[-1] == "approved-file" and not content:
                raise PlainlyError(f"{path} has no words, so it approves none.")
            loaded[FILE_KEYS[key]] = SetValue(content, str(path))
    return loaded


def _check_is_safe(key: Key, path: Path, fence: Path) -> None:
    """What these files hold can reach a prompt, so a cloned repository must not pick a private file."""
    is_json = path.suffix.lower() == ".json"
    if key[-1] == "approved-file" and is_json:
        return  # Only a file that was made for this purpose has an "approvedWords" array.
    if not path.is_relative_to(fence):
        raise PlainlyError(f"{path} is outside the project. Only your own settings can name such a file.")
    if path.suffix.lower() not in _PROSE_SUFFIXES and (key[-1] == "guidance-file" or not is_json):
        raise PlainlyError(f"{path} is not a text file. A project can name one of {', '.join(_PROSE_SUFFIXES)}.")


def _content(key: Key, path: Path) -> object:
    text = read_unicode(path)
    if key[-1] == "guidance-file":
        return text.strip()
    approved = key[-1] == "approved-file"
    if path.suffix.lower() == ".json":
        try:
            if approved:
                return msgspec.json.decode(text, type=_ApprovedList).approved_words
            return msgspec.json.decode(text, type=dict[str, str])
        except (msgspec.DecodeError, RecursionError) as error:
            shape = 'an "approvedWords" array' if approved else "a word and its alternative in each pair"
            raise PlainlyError(f"{path} must be a JSON object with {shape}: {error}.") from error
    pairs = list(_pairs(text, path, has_alternatives=not approved))
    return [word for word, _ in pairs] if approved else dict(pairs)


def _pairs(text: str, path: Path, *, has_alternatives: bool) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        word, equals, alternative = (part.strip() for part in _COMMENT.sub("", line).partition("="))
        # As one phrase, such a line matches nothing, and nobody notices.
        if _OTHER_SEPARATOR.search(word) or (equals and not (word and has_alternatives)) or alternative.startswith(">"):
            form = "`word = alternative`" if has_alternatives else "one word or phrase"
            raise PlainlyError(f"{path}:{number}: write {form} on each line, not {shown(line)[:80]}.")
        if word:
            yield word, alternative
