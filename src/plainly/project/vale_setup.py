"""Says for each text of a run which `.vale.ini` applies to it, and under which name."""

import os
from dataclasses import replace
from pathlib import Path

import msgspec

from plainly.config.discovery import folders_up
from plainly.errors import PlainlyError
from plainly.oracle.formats import format_of, resolve_format
from plainly.oracle.vale.program import check_setup
from plainly.project.source import Source
from plainly.settings.vale import ValeSettings, ValeTarget

_FILE_NAMES = (".vale.ini", "_vale.ini", "vale.ini")
_VARIABLE = "VALE_CONFIG_PATH"


def with_vale(sources: list[Source], root: Path, *, is_demanded: bool) -> list[Source]:
    """The user's own setting holds in each project, so only `is_demanded` makes a missing `.vale.ini` an error."""
    wanted = [one for one in sources if one.settings.vale.enabled and _is_for_vale(one)]
    targets = {source: target for source in wanted if (target := _target(source, root))}
    if is_demanded and wanted and not targets:
        raise PlainlyError(f"--vale needs a .vale.ini, and {root} has none. Add one, or name it in {_VARIABLE}.")
    for config in dict.fromkeys(target.config for target in targets.values()):
        check_setup(config)
    return [_aimed(source, targets[source]) if source in targets else source for source in sources]


def _is_for_vale(source: Source) -> bool:
    """Vale has no reader for a notebook."""
    file_format = resolve_format(source.name, source.kind)
    return not (file_format.is_message or file_format.has_cells)


def _aimed(source: Source, target: ValeTarget) -> Source:
    return replace(source, settings=msgspec.structs.replace(source.settings, vale=ValeSettings(True, target)))


def _target(source: Source, root: Path) -> ValeTarget | None:
    place = Path(os.path.abspath(source.name.strip("<>") if source.path is None else source.name))
    config = _config_for(place, root)
    if config is None:
        return None
    top = next((folder for folder in (config.parent, root) if place.is_relative_to(folder)), place.parent)
    name, file_format = place.relative_to(top).as_posix(), resolve_format(source.name, source.kind)
    if source.kind and format_of(name) != file_format and file_format.suffixes:
        name += file_format.suffixes[0]  # Vale knows a format only by the suffix.
    # The JSON of Vale cannot hold a name that is not UTF-8.
    return ValeTarget(str(config), name.encode(errors="replace").decode())


def _config_for(place: Path, root: Path) -> Path | None:
    """Vale searches from the working folder. A file with a `.vale.ini` only in its own folders gets that one."""
    if named := os.environ.get(_VARIABLE):
        if not os.path.isfile(named):
            raise PlainlyError(f"{_VARIABLE}: there is no file {named}.")
        return Path(named).absolute()
    starts = (Path.cwd(), place.parent) if place.is_relative_to(root) else (place.parent, Path.cwd())
    files = (folder / name for start in starts for folder in folders_up(start) for name in _FILE_NAMES)
    return next(filter(os.path.isfile, files), None)
