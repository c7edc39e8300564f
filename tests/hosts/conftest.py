import subprocess

import pytest

from plainly.resident.client import stop_residents


@pytest.fixture
def start_driver(project, home):
    """Makes a driver in a new git repository, and leaves no process behind."""
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    subprocess.run(["git", "init", "-q"], check=True)
    drivers = []

    def start(driver_type):
        drivers.append(driver_type(project))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
    stop_residents()
