"""Install, check and uninstall of the hosts that keep their hooks in a JSON file."""

import json
import shutil
import subprocess

import pytest

from plainly.errors import PlainlyError
from plainly.install.hosts import INSTALLERS
from tests.support.command import plainly

PLACES = [
    ("copilot", False, ".copilot/hooks/plainly.json"),
    ("copilot", True, ".github/hooks/plainly.json"),
    ("cursor", False, ".cursor/hooks.json"),
    ("cursor", True, ".cursor/hooks.json"),
    ("antigravity", False, ".gemini/config/hooks.json"),
    ("antigravity", True, ".agents/hooks.json"),
]
cursor = INSTALLERS["cursor"]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def file(project):
    (project / ".cursor").mkdir()
    return project / ".cursor/hooks.json"


@pytest.mark.parametrize(("name", "in_project", "place"), PLACES)
def test_install_is_idempotent_and_portable_and_leaves_no_file(home, project, name, in_project, place):
    host, scope, root = INSTALLERS[name], project if in_project else None, project if in_project else home
    assert (host.check(scope), host.uninstall(scope)) == ([], [])
    host.install(scope)
    installed = files_in(root)
    assert set(installed) == {root / place, (root / place).parent / "plainly/launch.sh"}
    assert not any(str(root).encode() in data for data in installed.values())
    assert "is up to date" in host.install(scope)[1]
    assert files_in(root) == installed
    assert host.check(scope)[0].remedy == ""
    assert len(host.uninstall(scope)) == 2
    assert files_in(root) == {}


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        '{"version": 1}',
        '{"version":1,"hooks":{}}',
        '{"hooks": {"stop": []}}',
        '{ "version": 1, "hooks": {"stop": [{"command": "mine"}], "afterFileEdit": [7]} }',
    ],
)
def test_uninstall_gives_the_bytes_of_the_user_back(project, file, text):
    file.write_text(text)
    cursor.install(project)
    settings = json.loads(file.read_text())
    assert (settings["version"], settings["hooks"]["stop"][:-1]) == (
        1,
        json.loads(text).get("hooks", {}).get("stop", []),
    )
    cursor.uninstall(project)
    assert files_in(project) == {file: text.encode()}


def test_hook_that_the_user_added_later_stays_valid(project, file):
    cursor.install(project)
    settings = json.loads(file.read_text())
    settings["hooks"]["stop"].append({"command": "mine"})
    file.write_text(json.dumps(settings))
    assert cursor.check(project)[0].remedy == ""
    cursor.uninstall(project)
    assert json.loads(file.read_text()) == {"version": 1, "hooks": {"stop": [{"command": "mine"}]}}


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_text(file.read_text().replace('"stop"', '"olderEvent"')),
        lambda file: file.unlink(),
        lambda file: shutil.rmtree(file.parent / "plainly"),
    ],
)
def test_check_finds_an_old_or_partial_install_and_install_mends_it(project, file, damage):
    cursor.install(project)
    installed = files_in(project)
    damage(file)
    assert cursor.check(project)[0].remedy == "Run `plainly install cursor --project`."
    cursor.install(project)
    assert files_in(project) == installed


@pytest.mark.parametrize("text", ["// Mine\n{}", '{"hooks": []}', '{"hooks": {"stop": {}}}'])
def test_file_of_another_form_stops_only_the_install(project, file, text):
    file.write_text(text)
    with pytest.raises(PlainlyError, match="stays as it is"):
        cursor.install(project)
    assert (cursor.check(project), cursor.uninstall(project)) == ([], [])
    assert files_in(project) == {file: text.encode()}


def test_copilot_gets_its_hooks_at_the_top_of_the_repository(project):
    subprocess.run(["git", "init", "-q"], check=True)
    (project / "part").mkdir()
    INSTALLERS["copilot"].install(project / "part")
    assert (project / ".github/hooks/plainly.json").is_file()


def test_disabled_group_of_antigravity_is_a_fault(project):
    INSTALLERS["antigravity"].install(project)
    file = project / ".agents/hooks.json"
    file.write_text(file.read_text().replace('"plainly": {', '"plainly": {"enabled": false,'))
    assert INSTALLERS["antigravity"].check(project)[-1].text == "The hooks are disabled."


def test_broken_file_of_one_host_does_not_keep_the_others_installed(project, file):
    for name in ("cursor", "antigravity"):
        plainly("install", name, "--project")
    file.write_text(file.read_text() + "{")
    outcome = plainly("uninstall", "--project")
    assert (outcome.code, "not valid JSON" in outcome.err) == (2, True)
    assert files_in(project / ".agents") == {}
