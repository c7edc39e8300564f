import pytest

from tests.support.scripted_api import ScriptedApi


@pytest.fixture
def api():
    with ScriptedApi() as server:
        yield server
