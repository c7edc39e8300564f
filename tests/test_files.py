import resource
import signal
import subprocess
import sys

import pytest

from plainly import PlainlyError
from plainly.files import read_text, write_text
from plainly.limits import MAX_FILE_BYTES
from tests.support.command import bare_environment


def test_a_file_goes_through_with_each_byte(tmp_path):
    text = "\ufeffOne\r\ntwo\rthree\u00a0e\u0301"
    write_text(tmp_path / "a", text)
    assert ((tmp_path / "a").read_bytes(), read_text(tmp_path / "a")) == (text.encode(), text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"one\ncaf\xe9\n", "0xe9 on line 2"),
        ("text".encode("utf-16-le"), "UTF-16"),
        (b"a" * (MAX_FILE_BYTES + 1), "limit"),
    ],
    ids=["latin-1", "utf-16", "large"],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.md").write_bytes(content)
    with pytest.raises(PlainlyError, match=rf"a\.md.*{cause}"):
        read_text(tmp_path / "a.md")


@pytest.mark.parametrize("on_full_disk", ["SIG_IGN", "SIG_DFL"], ids=["error", "killed"])
def test_a_write_that_stops_midway_loses_nothing(tmp_path, on_full_disk):
    page = tmp_path / "a.md"
    page.write_text("Old text.")
    program = (
        "import pathlib, signal; from plainly.files import write_text;"
        f"signal.signal(signal.SIGXFSZ, signal.{on_full_disk});"
        "write_text(pathlib.Path('a.md'), 'x' * 100_000)"
    )
    done = subprocess.run(
        [sys.executable, "-B", "-c", program],
        cwd=tmp_path,
        env=bare_environment(),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert page.read_text() == "Old text."
    if on_full_disk == "SIG_IGN":
        assert "It stays as it was" in done.stderr
        assert list(tmp_path.iterdir()) == [page]
    else:
        assert done.returncode == -signal.SIGXFSZ
