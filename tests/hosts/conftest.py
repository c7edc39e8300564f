import shutil
import subprocess

import pytest

from plainly.servers.resident.client import stop_residents

RESIDENT = ".local/state/plainly/resident"


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    """One resident process serves a module, so the language model does not load for each test."""
    folder = tmp_path_factory.mktemp("home")
    yield folder
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(folder / ".local/state"))
        stop_residents()


@pytest.fixture
def home(home, shared_home, monkeypatch):
    """As empty as a new home, but for the socket of the resident process."""
    _empty(shared_home, shared_home / RESIDENT)
    monkeypatch.setenv("HOME", str(shared_home))
    return shared_home


def _empty(folder, kept):
    for path in list(folder.iterdir()):
        if path in kept.parents:
            _empty(path, kept)
        elif path.is_dir() and path != kept:
            shutil.rmtree(path)
        elif path != kept:
            path.unlink()


@pytest.fixture
def start_driver(project, home):
    """Makes a driver in a new git repository."""
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    subprocess.run(["git", "init", "-q"], check=True)
    drivers = []

    def start(driver_type):
        drivers.append(driver_type(project))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def host(request, start_driver):
    """The driver that `scenario.needs` names, with the gates installed."""
    driver = start_driver(request.param)
    driver.plainly("install", driver.host)
    return driver
