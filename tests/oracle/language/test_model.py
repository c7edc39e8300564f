import hashlib
import io
import os
import subprocess
import sys
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from plainly.errors import PlainlyError
from plainly.oracle.language import model
from plainly.oracle.language.pipeline import load_pipeline
from tests.support.scripted_api import socks_proxy

# A process of its own shows a crash at exit.
CHILD = """
import asyncio, sys
from plainly.errors import PlainlyError
from plainly.oracle.language import model

model.find_spec = lambda name: None
model._package_url = lambda: sys.argv[1]
model._SHA256 = sys.argv[2]
model._SILENCE_SECONDS = float(sys.argv[3])
async def caller_with_a_loop():
    print(model.ensure_model())
try:
    asyncio.run(caller_with_a_loop())
except PlainlyError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""


def tar_zst(files):
    """A Zstandard frame with one block that is not compressed."""
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w") as tar:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return b"\x28\xb5\x2f\xfd\x00\x58" + (plain.tell() << 3 | 1).to_bytes(3, "little") + plain.getvalue()


def conda_package():
    folder = "site-packages/en_core_web_sm/en_core_web_sm-3.8.0"
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("metadata.json", '{"conda_pkg_format_version": 2}')
        archive.writestr("pkg-m-1-0.tar.zst", tar_zst({f"{folder}/config.cfg": b"[nlp]", f"{folder}/x": b"x" * 40000}))
        archive.writestr("info-m-1-0.tar.zst", tar_zst({"info/index.json": b"{}"}))
    return package.getvalue()


PACKAGE = conda_package()
SHA256 = hashlib.sha256(PACKAGE).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.path.startswith("http:"):  # As a proxy, this server blocks each host.
            self.send_error(403)
            return
        fault = self.path.split("/")[1]
        self.send_response({"absent": 404, "moved": 302}.get(fault, 200))
        if fault == "moved":
            self.send_header("Location", self.path.replace("moved", "none"))
        self.send_header("Content-Length", str(len(PACKAGE)))
        self.end_headers()
        self.wfile.write(PACKAGE[: len(PACKAGE) // 2] if fault in ("cut", "stalled") else PACKAGE)
        if fault == "stalled":
            self.server.finished.wait()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.finished = 0, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def start(server, home, fault="none", sha256=SHA256, seconds=60, then="", host="127.0.0.1", **variables):
    url = f"http://{host}:{server.server_port}/{fault}/m-1-0.conda"
    environment = {"HOME": str(home), "PATH": os.defpath, **variables}
    command = [sys.executable, "-c", CHILD + then, url, sha256, str(seconds)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def cached(home):
    return sorted(path.name for path in (home / ".cache/plainly/models").iterdir() if path.name != ".lock")


def test_processes_that_start_together_download_once(server, home):
    children = [start(server, home) for _ in range(3)]
    outputs = [child.communicate(timeout=60) for child in children]
    folder = home / ".cache/plainly/models/en_core_web_sm-3.8.0"
    assert [child.returncode for child in children] == [0, 0, 0]
    assert {out for out, _ in outputs} == {f"{folder}\n"}
    assert "".join(err for _, err in outputs).count("downloading the language model") == server.requests == 1
    assert (folder / "config.cfg").read_text() == "[nlp]"
    assert cached(home) == [folder.name]


@pytest.mark.parametrize(
    "trouble",
    [{"sha256": "0" * 64}, {"fault": "cut"}, {"fault": "absent"}, {"fault": "stalled", "seconds": 0.5}],
    ids=["checksum", "cut", "absent", "stalled"],
)
def test_a_failed_download_gives_one_message_and_leaves_nothing(server, home, trouble):
    child = start(server, home, **trouble)
    _, errors = child.communicate(timeout=60)
    _, message = errors.splitlines()
    assert child.returncode == 2
    assert message.startswith("Cannot download the language model from 127.0.0.1: ")
    assert "PLAINLY_MODEL" in message
    assert cached(home) == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lists the native threads of a process.")
def test_the_download_leaves_no_thread_that_can_crash_the_exit(server, home):
    child = start(server, home, then="import os; print(len(os.listdir('/proc/self/task')))")
    assert child.communicate(timeout=60)[0].splitlines()[-1] == "1"


def test_the_download_follows_a_redirect(server, home):
    child = start(server, home, fault="moved")
    child.communicate(timeout=60)
    assert (child.returncode, server.requests) == (0, 2)
    assert cached(home) == ["en_core_web_sm-3.8.0"]


def test_the_download_goes_through_a_socks_proxy(server, home):
    with socks_proxy(server) as address:
        start(server, home, host="models.invalid", ALL_PROXY=f"socks5://{address}").communicate(timeout=60)
    assert cached(home) == ["en_core_web_sm-3.8.0"]


@pytest.mark.parametrize(("scheme", "cause"), [("http", "can be the cause"), ("socks4", "is not valid")])
def test_a_blocked_download_names_the_host_and_the_proxy(server, home, scheme, cause):
    child = start(server, home, host="models.invalid", ALL_PROXY=f"{scheme}://127.0.0.1:{server.server_port}")
    message = child.communicate(timeout=60)[1].splitlines()[-1]
    assert message.startswith("Cannot download the language model from models.invalid: ")
    assert f"The proxy in ALL_PROXY {cause}" in message


def test_a_cached_folder_with_no_model_in_it_is_replaced(server, home):
    folder = home / ".cache/plainly/models/en_core_web_sm-3.8.0"
    (folder / "vocab").mkdir(parents=True)
    child = start(server, home)
    assert child.communicate(timeout=60)[0] == f"{folder}\n"
    assert sorted(path.name for path in folder.iterdir()) == ["config.cfg", "x"]


def test_the_variable_can_name_the_folder_above_the_model(tmp_path, monkeypatch):
    (tmp_path / "en_core_web_sm-3.8.0").mkdir()
    (tmp_path / "en_core_web_sm-3.8.0/config.cfg").touch()
    monkeypatch.setenv("PLAINLY_MODEL", str(tmp_path))
    assert model.find_model() == tmp_path / "en_core_web_sm-3.8.0"


def test_a_wrong_variable_is_an_error_and_no_reason_to_download(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINLY_MODEL", str(tmp_path / "absent"))
    with pytest.raises(PlainlyError, match=r"PLAINLY_MODEL is .*absent, but that folder holds no spaCy model"):
        model.ensure_model()


def test_a_hook_does_not_download(monkeypatch):
    monkeypatch.delenv("PLAINLY_MODEL")
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    monkeypatch.setattr(model, "_downloads_allowed", True)
    model.forbid_downloads()
    with pytest.raises(PlainlyError, match="plainly doctor --download"):
        model.ensure_model()


@pytest.mark.parametrize("config", ["", "not a config", '[nlp]\nlang = "en"\npipeline = []\n'])
def test_a_damaged_model_is_named(tmp_path, monkeypatch, config):
    (tmp_path / "config.cfg").write_text(config)
    (tmp_path / "meta.json").write_text('{"lang": "en", "name": "x", "version": "1"}')
    monkeypatch.setenv("PLAINLY_MODEL", str(tmp_path))
    with pytest.raises(PlainlyError, match="is damaged"):
        load_pipeline.__wrapped__()
