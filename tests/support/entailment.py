"""A real, small entailment model."""

import os

import pytest

from plainly.errors import PlainlyError
from plainly.meaning.judges.entailment_files import model_folder
from plainly.meaning.judges.entailment_model import require_libraries

SMALL_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


def require_extra():
    """Without the extra a user sees a named skip, and CI fails."""
    try:
        require_libraries()
    except PlainlyError as error:
        (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(str(error))


def small_model_folder():
    """Call it from a fixture with a wide scope, so that the download goes to the real cache and stays."""
    require_extra()
    return model_folder(SMALL_MODEL)
