"""Finds the files of an entailment model: in a folder, in the cache of the model hub, or by a download."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import httpx2
import msgspec

from plainly.errors import PlainlyError

_CONFIG = "config.json"
_WEIGHTS = "model*.safetensors"  # Other forms of weights, like Python files, can run code when they load.
_WANTED = [_WEIGHTS, "*.json", "*.txt", "*.model"]


class _Labels(msgspec.Struct):
    id2label: dict[int, str] = {}


def model_folder(name: str) -> Path:
    """A model that is in the cache needs no network."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if folder.exists() or folder.is_absolute() or name.startswith("."):
            raise PlainlyError(f'The entailment model "{name}" is not a folder.')
        folder = _cached(name) or _downloaded(name)
    entailment_label(name, folder)
    if not any(folder.glob(_WEIGHTS)):
        raise PlainlyError(f'The entailment model "{name}" has no model.safetensors. plainly loads no other weights.')
    return folder


def entailment_label(name: str, folder: Path) -> int:
    """The output of the model that stands for entailment. Each model has its own order."""
    try:
        labels = msgspec.json.decode((folder / _CONFIG).read_bytes(), type=_Labels).id2label
    except (OSError, msgspec.DecodeError) as error:
        raise PlainlyError(f'"{name}" is not an entailment model: cannot read its {_CONFIG}. {error}') from error
    for index, label in labels.items():
        if label.lower() in ("entailment", "entailed"):
            return index
    raise PlainlyError(f'"{name}" is not an entailment model: its {_CONFIG} has no label "entailment".')


def _cached(name: str) -> Path | None:
    with suppress(OSError, ValueError):
        folder = _snapshot(name, local_files_only=True)
        if any(folder.glob(_WEIGHTS)):
            return folder
    return None


def _downloaded(name: str) -> Path:
    hub = import_module("huggingface_hub")
    try:
        hub.model_info(name)  # With no network, this fails at once. A download tries again for half a minute.
        # The small file first, so that a model of the wrong kind costs no large download.
        entailment_label(name, Path(hub.hf_hub_download(name, _CONFIG)).parent)
        print(f"plainly: downloading the entailment model {name} (once)...", file=sys.stderr)
        return _snapshot(name, local_files_only=False)
    except (
        hub.errors.HFValidationError,
        hub.errors.RepositoryNotFoundError,
        hub.errors.RemoteEntryNotFoundError,
    ) as error:
        raise PlainlyError(
            f'The entailment model "{name}" is not a folder, and the model hub has no such model that you can read.'
        ) from error
    except (OSError, httpx2.HTTPError, hub.errors.XetDownloadError) as error:
        raise PlainlyError(
            f'Cannot download the entailment model "{name}". Check the name and the network, or give a folder that '
            f"holds the model. The cause: {error.__cause__ or error}"
        ) from error


def _snapshot(name: str, *, local_files_only: bool) -> Path:
    """transformers does not download here: if a model lacks safetensors, it asks an outside service to convert it."""
    download = import_module("huggingface_hub").snapshot_download
    return Path(download(name, allow_patterns=_WANTED, ignore_patterns="*/*", local_files_only=local_files_only))
