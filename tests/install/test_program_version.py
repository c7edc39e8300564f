import pytest

from plainly.install.program_version import check_version
from tests.support.repository import save_script


@pytest.mark.parametrize(
    ("script", "text", "is_fault"),
    [
        ("echo 2.10.0", "Host 2.10.0 has all that plainly needs.", False),
        (r"printf '2.10.0 caf\351'", "Host 2.10.0 has all that plainly needs.", False),
        ("echo 2.8.9", "Host 2.8.9 is too old.", True),
        ("echo It needs Node 22.1.0; exit 1", "`host --version` gave no version.", True),
    ],
)
def test_the_version_of_a_host(project, monkeypatch, script, text, is_fault):
    save_script("host", f"#!/bin/sh\n{script}\n")
    monkeypatch.setenv("PATH", str(project))
    diagnosis = check_version("host", "Host", (2, 9, 0), "is too old")
    assert (diagnosis.text, bool(diagnosis.remedy)) == (text, is_fault)
