"""The extension, built by the command of the manual, in the real code-server and the real Chromium.

With SCREENSHOT set to a path, the test also saves the picture of the manual there.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from plainly import __version__
from tests.support.browser import chromium
from tests.support.command import PROGRAM_FOLDER, ROOT, bare_environment, require_program
from tests.support.editing import faithful, writer_options
from tests.support.manual import fences
from tests.support.notebooks import notebook
from tests.support.scripted_api import Hang, ScriptedApi

TEXT = """\
# Rotate the database password

The password doesn't expire, so rotate it every 90 days.

The workers keep their old connections; they read the new password at the next start.

1. Simply run `vault write -f database/rotate-root/orders` on the bastion host.
2. Restart the workers if the queue has more than 500 open jobs.

## Check the result

Open the dashboard.

## Old keys

The key `🔑` isn't valid.
"""
QUIET_EDITOR = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Light Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.wordWrap": "on",
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "telemetry.telemetryLevel": "off",  # The flag of code-server does not reach the bundled extensions.
}
PATIENCE_MS = 120_000
REAL_HOME = os.path.expanduser("~")


@pytest.fixture
def vsix(tmp_path_factory):
    require_program("code-server")
    require_program("npm")
    clone = tmp_path_factory.mktemp("clone")
    built = shutil.ignore_patterns("node_modules", "out", "*.vsix")
    shutil.copytree(ROOT / "editors/vscode", clone / "editors/vscode", ignore=built)
    build, install = map(shlex.split, fences(ROOT / "docs/editors.md", "sh")[0].splitlines())
    # npm needs the registry that this machine has in its settings.
    done = subprocess.run(build, cwd=clone, env=os.environ | {"HOME": REAL_HOME}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return clone / install[-1]


def save_settings(home, settings):
    for scope in ("User", "Machine"):  # In code-server, a setting that names a program belongs to the second.
        (home / "data" / scope).mkdir(exist_ok=True)
        (home / "data" / scope / "settings.json").write_text(json.dumps(settings))


@contextmanager
def code_server(home, vsix, settings):
    program = require_program("code-server")
    # It needs the Node.js of its own release. With an empty gallery, it asks no other host for extensions.
    environment = bare_environment(EXTENSIONS_GALLERY="{}")
    environment["PATH"] = os.pathsep.join([str(Path(program).parent), environment["PATH"]])
    command = [program, "--extensions-dir", home / "extensions", "--user-data-dir", home / "data"]
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True, capture_output=True)
    save_settings(home, settings)
    command += ["--auth", "none", "--bind-addr", "127.0.0.1:0"]
    command += [f"--disable-{part}" for part in ("telemetry", "update-check", "workspace-trust")]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            yield next(url[0] for line in server.stdout if (url := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            os.killpg(server.pid, signal.SIGKILL)


class Workbench:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)

    def run(self, command):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{command}")
        self.page.locator(".quick-input-list-row", has_text=command).first.click()

    def go_to(self, line, column):
        self.page.keyboard.press("Control+g")
        self.page.locator(".quick-input-box input").fill(f":{line}:{column}")
        self.sees(".quick-input-list-row", str(line))
        self.page.keyboard.press("Enter")
        self.sees(".statusbar-item", f"Ln {line},")

    def sees(self, selector, text):
        expect(self.page.locator(selector, has_text=text).first).to_be_visible(timeout=PATIENCE_MS)

    def has_errors(self, count):
        label = re.compile(rf"Errors: {count}\b" if count else "No Problems")
        expect(self.page.locator('[id="status.problems"] a')).to_have_attribute(
            "aria-label", label, timeout=PATIENCE_MS
        )

    def menu(self, title):
        self.page.keyboard.press("Control+.")
        self.sees(".action-widget .monaco-list-row", title)


def test_a_person_fixes_cancels_rewrites_and_saves(project, home, vsix):
    (folder := project / "orders").mkdir()
    (folder / "runbook.md").write_text(TEXT)
    (folder / "pump.ipynb").write_text(notebook(("markdown", "The pump isn't on."), ("code", "a = 'It can't.'")))
    with ScriptedApi([Hang()]) as api:
        settings = QUIET_EDITOR | {"plainly.path": "/no/plainly", "plainly.arguments": writer_options(api)}
        settings["editor.codeActionsOnSave"] = {"source.fixAll.plainly": "explicit"}
        with code_server(home, vsix, settings) as url, chromium(home) as browser:
            page = browser.new_page(viewport={"width": 1000, "height": 560})
            page.route(lambda address: not address.startswith(url), lambda route: route.abort())
            page.goto(f"{url}/?folder={folder}")
            editor = Workbench(page)
            page.get_by_role("treeitem", name="runbook.md").dblclick()
            editor.sees(".notification-toast", "Install plainly, or set the path")
            save_settings(home, settings | {"plainly.path": str(PROGRAM_FOLDER / "plainly")})
            editor.has_errors(5)
            editor.run("Notifications: Clear All Notifications")
            page.keyboard.press("Control+b")
            editor.run("View: Focus Problems")
            editor.sees(".markers-panel .monaco-list-row", "trailing-condition")

            editor.run("View: Focus Active Editor Group")
            editor.go_to(3, 16)
            editor.menu('Replace "doesn\'t" with "does not"')
            if picture := os.environ.get("SCREENSHOT"):
                page.screenshot(path=ROOT / picture)
            page.keyboard.press("Enter")
            editor.has_errors(4)

            editor.go_to(5, 39)
            editor.run("Show or Focus Hover")
            editor.sees(".monaco-hover", "Good:")
            page.keyboard.press("Escape")
            editor.run("plainly: Rewrite This Passage")
            editor.sees(".statusbar-item, .notification-toast", "attempt 1")
            editor.run("plainly: Cancel the Rewrite")
            editor.sees(".notification-toast", "cancelled")

            api.play(faithful)
            editor.menu("Rewrite this passage")
            page.keyboard.press("Enter")
            editor.has_errors(3)

            page.keyboard.press("Control+s")
            editor.has_errors(2)
            expect(page.locator(".tab.dirty")).to_have_count(0, timeout=PATIENCE_MS)

            page.keyboard.press("Control+b")
            editor.run("File: Focus on Files Explorer")
            page.get_by_role("treeitem", name="pump.ipynb").dblclick()
            editor.has_errors(3)

    saved = TEXT.replace("doesn't", "does not").replace("; they", ". They").replace("isn't", "is not")
    assert (folder / "runbook.md").read_text() == saved


def test_the_extension_has_the_version_of_the_program():
    assert json.loads((ROOT / "editors/vscode/package.json").read_text())["version"] == __version__
