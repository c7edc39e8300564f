"""Ways to save time that change the whole process. So only our own program turns them on, and the API does not."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

# spaCy imports these if they are installed. The model needs none of them, and torch alone takes 180 MB.
_UNUSED_PACKAGES = ("torch", "tensorflow", "mxnet", "cupy")
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_M_TOP_PAD, _SPARE_BYTES = -2, 64 << 20

_owns_process = False


def own_process() -> None:
    global _owns_process
    _owns_process = True
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def hide_unused_packages() -> None:
    for name in _UNUSED_PACKAGES:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


@contextmanager
def lean_spacy_load() -> Iterator[None]:
    """Put it around the first import of spaCy and the load of the model."""
    if not _owns_process or "spacy" in sys.modules:
        yield
        return
    hide_unused_packages()
    sys.modules.setdefault("pydantic.v1", None)  # type: ignore[arg-type]
    # For this one function, spaCy imports its whole command line, with two HTTP clients.
    sys.modules["spacy.cli.info"] = stand_in = ModuleType("spacy.cli.info")
    vars(stand_in)["info"] = None
    # NumPy starts a thread for each core, which the model never uses. A writer's process must not inherit the limit.
    limits_threads = "OPENBLAS_NUM_THREADS" not in os.environ
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        _index_entry_points()
        yield
    finally:
        gc.freeze()  # What loads here stays to the end, so no collection has to visit it.
        gc.enable()
        del sys.modules["spacy.cli.info"]
        for name in ("torch", "pydantic.v1"):  # The entailment judge and the clients of the APIs import these later.
            if name in sys.modules and sys.modules[name] is None:
                del sys.modules[name]
        if limits_threads:
            del os.environ["OPENBLAS_NUM_THREADS"]


def _index_entry_points() -> None:
    """The load asks over 100 times for one group of entry points, and each time `catalogue` would search them all."""
    import catalogue

    if hasattr(found := catalogue.AVAILABLE_ENTRY_POINTS, "select"):
        vars(catalogue)["AVAILABLE_ENTRY_POINTS"] = {group: found.select(group=group) for group in found.groups}


def keep_freed_memory() -> None:
    """For a process that only runs the model. glibc would give back the arrays of each batch, and map them again."""
    import ctypes

    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        set_option(_M_TOP_PAD, _SPARE_BYTES)
