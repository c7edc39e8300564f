"""Finds the spaCy model, and downloads it on first use."""

import os
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from plainly.errors import PlainlyError
from plainly.places import cache_folder

MODEL = "en_core_web_sm"
MODEL_VERSION = "3.8.0"
_FOLDER_NAME = f"{MODEL}-{MODEL_VERSION}"
_PACKAGE = f"noarch/spacy-model-{_FOLDER_NAME}-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_SILENCE_SECONDS = 60
_BY_HAND = f"run `python -m spacy download {MODEL}`, or set PLAINLY_MODEL to the folder of that model"

_downloads_allowed = True


def forbid_downloads() -> None:
    """For hooks, which must not make a host wait for the network."""
    global _downloads_allowed
    _downloads_allowed = False


def find_model() -> Path | None:
    """Look at `PLAINLY_MODEL`, then for an installed package, then in the cache."""
    if chosen := os.environ.get("PLAINLY_MODEL"):
        if found := _pipeline_in(Path(chosen).expanduser()):
            return found
        raise PlainlyError(f"PLAINLY_MODEL is {chosen}, but that folder holds no spaCy model (it has no config.cfg).")
    package = find_spec(MODEL)
    installed = _pipeline_in(Path(package.origin).parent) if package and package.origin else None
    return installed or _pipeline_in(_cached_folder())


def ensure_model() -> Path:
    if found := find_model():
        return found
    if not _downloads_allowed:
        raise PlainlyError("The language model is not on this machine. Run `plainly doctor --download` to get it.")
    return _download()


def _pipeline_in(folder: Path) -> Path | None:
    configs = [folder / "config.cfg", *sorted(folder.glob(f"{MODEL}-*/config.cfg"))]
    return next((config.parent for config in configs if config.is_file()), None)


def _cached_folder() -> Path:
    return Path(cache_folder(), "models", _FOLDER_NAME)


def _download() -> Path:
    import httpx2
    from filelock import FileLock

    from plainly.settings.proxies import proxy_note

    target, url = _cached_folder(), _package_url()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / ".lock"), tempfile.TemporaryDirectory(dir=target.parent) as draft:
            if not _pipeline_in(target):
                print(f"plainly: downloading the language model {_FOLDER_NAME} (13 MB, once)...", file=sys.stderr)
                unpacked = _unpack(_fetch(), Path(draft))
                shutil.rmtree(target, ignore_errors=True)
                # The rename publishes the model whole, so a stopped download leaves no half of one.
                unpacked.rename(target)
    except Exception as error:  # The errors of rattler have no common base class.
        if isinstance(error, httpx2.RequestError | httpx2.HTTPStatusError):
            url = str(error.request.url)  # A redirect can lead to another host.
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        note = "" if isinstance(error, OSError | PlainlyError) else proxy_note(url)
        raise PlainlyError(
            f"Cannot download the language model from {urlsplit(url).hostname}: {cause}.{note} Try again, {_BY_HAND}."
        ) from error
    return target


def _fetch() -> bytes:
    from plainly.settings.proxies import client_for

    url = _package_url()
    # Not the client of rattler: its native threads can crash a process that exits soon after the download.
    with client_for(url) as client:
        return client.get(url, follow_redirects=True, timeout=_SILENCE_SECONDS).raise_for_status().content


def _unpack(package: bytes, folder: Path) -> Path:
    from hashlib import sha256

    from rattler.package_streaming import extract

    if sha256(package).hexdigest() != _SHA256:
        raise ValueError("the file has the wrong checksum")
    archive = folder / "model.conda"
    archive.write_bytes(package)
    extract(archive, folder / "files")
    return Path(folder, "files", "site-packages", MODEL, _FOLDER_NAME)


def _package_url() -> str:
    from rattler import Channel

    return f"{Channel('conda-forge').base_url.rstrip('/')}/{_PACKAGE}"
