"""A write changes the text of a file, and nothing else about it."""

import errno
import os
import signal
import struct
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from plainly import PlainlyError
from plainly.files import write_text
from tests.support.command import bare_environment, plainly

OTHER_USER, OTHER_GROUP = 4321, 8765
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act for another user")


@pytest.fixture
def page(project):
    (project / "a.md").write_text("Old text.")
    return project / "a.md"


@pytest.fixture
def twin(page):
    page.with_name("twin.md").hardlink_to(page)
    return page.with_name("twin.md")


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip(f"this file system has no {name}")


def acl_for(user):
    """The form of Linux: a version, and then the kind, the rights and the id of each entry."""
    entries = [(0x01, 6, -1), (0x02, 6, user), (0x04, 4, -1), (0x10, 6, -1), (0x20, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


@contextmanager
def acting_as(user):
    os.seteuid(user)
    try:
        yield
    finally:
        os.seteuid(0)


@as_root
def test_the_owner_the_group_and_the_mode_stay(page):
    os.chown(page, OTHER_USER, OTHER_GROUP)
    page.chmod(0o2750)
    write_text(page, "New.")
    status = page.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o7777) == (OTHER_USER, OTHER_GROUP, 0o2750)


@as_root
def test_a_user_who_cannot_give_a_file_away_leaves_its_owner():
    with tempfile.TemporaryDirectory() as folder:  # The folder of pytest is closed to other users.
        os.chmod(folder, 0o777)
        page = Path(folder, "a.md")
        page.write_text("Old text.")
        page.chmod(0o666)
        with acting_as(OTHER_USER):
            write_text(page, "New.")
        assert (page.read_text(), page.stat().st_uid, os.listdir(folder)) == ("New.", 0, ["a.md"])


@pytest.mark.parametrize(("name", "value"), [("user.origin", b"wiki"), ("system.posix_acl_access", acl_for(7))])
def test_an_attribute_stays(page, name, value):
    set_attribute(page, name, value)
    mode = page.stat().st_mode
    write_text(page, "New.")
    assert (page.read_text(), os.getxattr(page, name), page.stat().st_mode) == ("New.", value, mode)


def test_the_default_acl_of_the_folder_opens_no_old_file(page):
    set_attribute(page.parent, "system.posix_acl_default", acl_for(7))
    write_text(page, "New.")
    assert "system.posix_acl_access" not in os.listxattr(page)


@pytest.mark.parametrize("text", ["", "New.", "A new text that is longer."])
def test_a_hard_link_stays(project, page, twin, text):
    write_text(page, text)
    assert (twin.read_text(), twin.samefile(page), sorted(os.listdir(project))) == (text, True, ["a.md", "twin.md"])


def test_a_run_can_have_two_names_of_one_file(page, twin):
    page.write_text("The pump isn't on.\n")
    assert plainly("fix", "--write", "--select", "contraction").code == 0
    assert twin.read_text() == "The pump is not on.\n"


def fail_syncs(monkeypatch, page, count):
    """A disk can report that it is full as late as the sync. No test can make a real one do that on demand."""
    real, failures = os.fsync, iter(range(count))

    def sync(descriptor):
        if os.path.samestat(os.fstat(descriptor), page.stat()) and next(failures, None) is not None:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    monkeypatch.setattr(os, "fsync", sync)


def test_a_failed_write_in_place_brings_the_old_text_back(project, page, twin, monkeypatch):
    fail_syncs(monkeypatch, page, 1)
    with pytest.raises(PlainlyError, match="It stays as it was"):
        write_text(page, "A new text that is longer.")
    assert (twin.read_text(), sorted(os.listdir(project))) == ("Old text.", ["a.md", "twin.md"])


def test_a_write_in_place_that_cannot_go_back_names_the_copy(project, page, twin, monkeypatch):
    fail_syncs(monkeypatch, page, 2)
    with pytest.raises(PlainlyError, match=r"whole new text is in .*a\.md\..*\.plainly-recovery"):
        write_text(page, "New.")
    assert [copy.read_text() for copy in project.glob("*.plainly-recovery")] == ["New."]


def test_a_kill_in_a_write_in_place_leaves_the_whole_new_text(project, twin):
    # The cap on the size of files starts when the copy is whole, so the kill comes in the middle of the file.
    program = """
import pathlib, resource, signal, sys
from plainly.files import write_text
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
sys.addaudithook(lambda event, _: event == "os.rename" and resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4)))
write_text(pathlib.Path("a.md"), "A new text.")
"""
    assert subprocess.run([sys.executable, "-B", "-c", program], env=bare_environment()).returncode == -signal.SIGXFSZ
    assert [copy.read_text() for copy in project.glob("a.md.*.plainly-recovery")] == ["A new text."]


def test_a_write_replaces_no_special_file(project):
    os.mkfifo("pipe")
    with pytest.raises(PlainlyError, match="not a regular file"):
        write_text(project / "pipe", "New.")
    assert (project / "pipe").is_fifo()
