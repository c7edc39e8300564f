import os

import pytest

from tests.support.editing import Tab, faithful, start_editor, writer_options
from tests.support.scripted_api import ScriptedApi


@pytest.fixture(scope="session")
def shared_api():
    with ScriptedApi() as api:
        yield api


@pytest.fixture
def api(shared_api):
    shared_api.requests.clear()
    shared_api.called.clear()
    shared_api.play(faithful)
    return shared_api


@pytest.fixture(scope="session")
def shared_editor(tmp_path_factory, model_folder, shared_api):
    """One real server for most tests, because each start loads the language model."""
    home = tmp_path_factory.mktemp("editor")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "PLAINLY_MODEL": str(model_folder)}
    with start_editor(home, environment, *writer_options(shared_api)) as editor:
        yield editor


@pytest.fixture
def editor(shared_editor):
    shared_editor.unread.clear()
    return shared_editor


@pytest.fixture
def open_tab(editor, project):
    tabs = []

    def open_tab(name, text, language="plaintext"):
        tabs.append(Tab(editor, name if ":" in name else (project / name).as_uri(), text, language))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.close()
