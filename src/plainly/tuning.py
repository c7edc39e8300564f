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
    # For this one function, spaCy imports its whole command line, with two HTTP clients.
    sys.modules["spacy.cli.info"] = stand_in = ModuleType("spacy.cli.info")
    vars(stand_in)["info"] = None
    # NumPy starts a thread for each core, which the model never uses. A writer's process must not inherit the limit.
    limits_threads = "OPENBLAS_NUM_THREADS" not in os.environ
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # What loads here stays to the end, so no collection has to visit it.
        gc.enable()
        del sys.modules["spacy.cli.info"]
        if "torch" in sys.modules and sys.modules["torch"] is None:  # The entailment judge imports it later.
            del sys.modules["torch"]
        if limits_threads:
            del os.environ["OPENBLAS_NUM_THREADS"]
