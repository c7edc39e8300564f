"""Changes a settings file. Its comments, its order and its line ends stay."""

import os
from collections.abc import Callable, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from plainly.alignment import Alignment
from plainly.config import simple_english
from plainly.config.discovery import PROJECT_FILE_NAME, find_project_file, find_root, user_file
from plainly.config.extending import read_with_bases
from plainly.config.layers import blaming, read_layer
from plainly.config.loading import Config
from plainly.config.rule_names import RuleNames
from plainly.config.schema import Key, Table, dotted, from_text, is_table, split_key
from plainly.config.settings_file import FORMAT_VERSION, PYPROJECT, is_user_only, settings_table
from plainly.errors import PlainlyError
from plainly.files import make_private_folder, read_text, replace_text, write_text
from plainly.oracle.source import BOM, LINE_END, LINE_WITH_END, with_plain_line_ends
from plainly.settings import Settings

Editable = MutableMapping[str, Any]


def file_to_edit(start: Path, *, of_user: bool = False) -> Path:
    """The TOML file of the project or of the user, which does not have to exist yet."""
    if of_user:
        return user_file()
    start = start.resolve()
    found = find_project_file(start)
    return found if found and found.name != simple_english.FILE_NAME else find_root(start, found) / PROJECT_FILE_NAME


def set_values(file: Path, values: Mapping[str, str]) -> None:
    """Set dotted keys to values in the form of the command line. All of them change, or none."""
    typed: dict[Key, object] = {}
    names = _rule_names(file)
    for name, text in values.items():
        with blaming(str(file)):
            profile, key = _split(name)
            if is_user_only(key) and file != user_file():
                raise PlainlyError(f'a project cannot set "{dotted(key)}". Set it with `plainly config set --user`.')
        if key == ("extends",):
            typed[(*profile, *key)] = text
            continue
        is_phrase_list = key[-1:] == ("add",) and is_table(key) and not text.lstrip().startswith(("[", "{"))
        value = [phrase.strip() for phrase in text.split(",")] if is_phrase_list else from_text(key, text)
        layer = names.checked(read_layer(value, str(file), key))
        typed |= {(*profile, *leaf): entry.value for leaf, entry in layer.items()}

    def change(top: Editable) -> None:
        for key, value in typed.items():
            table = _table_at(top, key[:-1], names)
            table[_spelling(table, key, names)] = _toml_value(value)

    _edit(file, names, change)


def add_to_glossary(file: Path, term: str) -> None:
    names = _rule_names(file)

    def change(top: Editable) -> None:
        words = _table_at(top, ("words",), names)
        terms = words.setdefault("glossary", tomlkit.array())
        if isinstance(terms, list) and term not in terms:  # The check of the file reports any other type.
            terms.append(term)

    _edit(file, names, change)


def unset_value(file: Path, key: str) -> bool:
    """False if the file does not set the key. A key that is not valid can go too, which mends the file."""
    names = _rule_names(file)

    def change(top: Editable) -> None:
        if not _remove(top, (), key, names):
            with blaming(str(file)):
                names.checked_key(_split(key)[1])

    return _edit(file, names, change, create=False)


def _split(name: str) -> tuple[Key, Key]:
    """The table of a custom profile, if the name starts with one, and the key in it."""
    match name.split(".", 2):
        case ["profiles", profile, rest]:
            return ("profiles", profile), ("extends",) if rest == "extends" else split_key(rest)
        case ["extends"]:
            return (), ("extends",)
        case ["overrides" | "profiles" | "", *_]:
            raise PlainlyError(f'"{name}" is not one value. Change it in an editor.')
    return (), split_key(name)


def _edit(file: Path, names: RuleNames, change: Callable[[Editable], None], *, create: bool = True) -> bool:
    old = read_text(file) if file.exists() else None
    text = _first_text(file) if old is None else with_plain_line_ends(old).text
    settings_table(file, text)  # For its clear message on a syntax error.
    document = tomlkit.parse(text)
    is_nested = file.name == PYPROJECT or "plainly" in document.get("tool", {})
    change(_table_at(document, ("tool", "plainly"), names) if is_nested else document)
    new = tomlkit.dumps(document)
    if new == text and (old is not None or not create):
        return False
    _check(file, new, None if create else text)
    if old is None:
        make_private_folder(file.parent)
        write_text(file, new)
    else:
        new = _with_line_ends(new, old.removeprefix(BOM))
        replace_text(file, old, BOM + new if old.startswith(BOM) else new)
    return True


def _with_line_ends(new: str, old: str) -> str:
    """A line that stays keeps its own end, also in a file that mixes them. Another line gets the first one."""
    saved, first_end = LINE_WITH_END.findall(old), LINE_END.search(old)
    lines = LINE_WITH_END.findall(new)
    same = Alignment([LINE_END.sub("\n", line) for line in saved], lines).get_matching_blocks()
    result = [line.replace("\n", first_end[0]) if first_end else line for line in lines]
    for block in same:
        result[block.b : block.b + block.size] = saved[block.a : block.a + block.size]
    return "".join(result)


def _first_text(file: Path) -> str:
    """A new file hides that of agent-simple-english, so it starts with the same settings."""
    foreign = file.with_name(simple_english.FILE_NAME)
    inherited: Table = simple_english.translate(foreign)[0] if foreign.is_file() else {}
    header = "# Settings of plainly. `plainly config` shows each key and its value.\n"
    return header + tomlkit.dumps({"version": FORMAT_VERSION, **inherited})


def _check(file: Path, text: str, earlier_text: str | None) -> None:
    """Raise the error of the new content, unless the earlier content was not valid either."""
    try:
        _load(file, text)
    except PlainlyError:
        if earlier_text is not None:
            try:
                _load(file, earlier_text)
            except PlainlyError:
                return
        raise


def _rule_names(file: Path) -> RuleNames:
    try:
        return _load(file, None).rule_names
    except PlainlyError:  # The edit can make the file, or mend it.
        return RuleNames(Settings())


def _load(file: Path, text: str | None) -> Config:
    is_own = file == user_file()
    files = read_with_bases(file, os.environ, None if is_own else file.parent, text)
    if not is_own and user_file().is_file():  # A project can use a profile of the user.
        files = read_with_bases(user_file(), os.environ, None) + files
    return Config(file.parent, file.parent, files)


def _table_at(top: Editable, key: Key, names: RuleNames) -> Editable:
    table = top
    for depth in range(1, len(key) + 1):
        name = _spelling(table, key[:depth], names)
        existing = table.get(name)
        if not isinstance(existing, Mapping):
            # A new table that holds only tables needs no header of its own.
            is_inline = isinstance(table, InlineTable) or existing is not None
            table[name] = tomlkit.inline_table() if is_inline else tomlkit.table(is_super_table=depth < len(key))
            if isinstance(existing, list):  # The short form of `add`, with no replacements.
                table[name].update(dict.fromkeys(map(str, existing), ""))
        table = table[name]
    return table


def _spelling(table: Editable, key: Key, names: RuleNames) -> str:
    """The name that a table already has for a key. For a rule, that can be an alias."""
    if key[-2:-1] not in (("rules",), ("lists",)):
        return key[-1]
    ids = names.rules.ids
    wanted = ids.get(key[-1], key[-1])
    return next((name for name in table if ids.get(name, name) == wanted), key[-1])


def _remove(table: Editable, parent: Key, rest: str, names: RuleNames) -> bool:
    whole = _spelling(table, (*parent, rest.strip('"')), names)
    if whole in table:
        del table[whole]
        return True
    head, _, rest = rest.partition(".")
    name = _spelling(table, (*parent, head), names)
    inner = table.get(name)
    if isinstance(inner, list) and rest.strip('"') in inner and name == "add":
        inner.remove(rest.strip('"'))
        return True
    return isinstance(inner, MutableMapping) and _remove(inner, (*parent, name), rest, names)


def _toml_value(value: object) -> object:
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    return value
