"""A file that plainly itself names in a project stays inside that project, and its read has a limit."""

import os
import shutil
from pathlib import Path

import pytest

from plainly.errors import PlainlyError
from plainly.install.hosts import INSTALLERS
from tests.support.command import plainly, plainly_program
from tests.support.repository import OLD, found, git, save

pytestmark = pytest.mark.usefixtures("project")

BASELINE = ".plainly-baseline.jsonl"
EXCLUDES_PAGE = 'exclude = ["a.md"]\n'
USES = [
    (BASELINE, "lint --select semicolon"),
    (BASELINE, "baseline --select semicolon"),
    ("plainly.toml", "lint --select semicolon"),
    ("plainly.toml", "init --yes"),
    ("plainly.toml", "config set profile ste"),
    ("pyproject.toml", "config set profile ste"),
    (".simple-english.json", "init --yes"),
    (".codex/hooks.json", "install codex --project"),
    (".codex/hooks.json", "uninstall codex --project"),
    (".cursor/hooks.json", "uninstall cursor --project"),
    (".cursor/plainly/launch.sh", "install cursor --project"),
]
uses = pytest.mark.parametrize(("name", "command"), USES)


@pytest.fixture
def outside(tmp_path_factory):
    return tmp_path_factory.mktemp("outside")


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(target)


def content_of(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@uses
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_out_of_the_project_is_an_error(outside, name, command, exists):
    save({"a.md": OLD} | ({outside / "target": ""} if exists else {}))
    link(name, outside / "target")
    before = content_of(outside)
    outcome = plainly(*command.split())
    assert outcome.code == 2
    assert f"{name}: this symbolic link leads out of the project, to {outside}" in outcome.err
    assert content_of(outside) == before


@uses
def test_a_pipe_and_a_huge_file_are_errors(name, command):
    save({"a.md": OLD, name: ""})
    os.truncate(name, 5_000_000_000)
    assert "over the limit" in plainly(*command.split()).err
    os.unlink(name)
    os.mkfifo(name)
    assert f"{name}: this is not a regular file" in plainly_program(*command.split()).err


@pytest.mark.parametrize("host", INSTALLERS)
def test_no_file_or_folder_of_a_host_can_be_a_link_out(project, outside, host):
    INSTALLERS[host].install(project)
    places = sorted(project.rglob("*"))
    assert places
    for place in places:
        place.symlink_to(shutil.move(place, outside / "moved"))
        before = content_of(outside)
        for action in (INSTALLERS[host].install, INSTALLERS[host].check, INSTALLERS[host].uninstall):
            with pytest.raises(PlainlyError, match=f"{place}: this symbolic link"):
                action(project)
        assert content_of(outside) == before
        place.unlink()
        shutil.move(outside / "moved", place)


@pytest.mark.parametrize("host", ["codex", "cursor"])
def test_the_backup_of_a_hooks_file_is_no_way_out(project, outside, host):
    save({f".{host}/hooks.json": "{}"})
    link(f".{host}/hooks.json.plainly-backup", outside / "new")
    with pytest.raises(PlainlyError, match="out of the project"):
        INSTALLERS[host].install(project)
    assert content_of(outside) == {}


def test_the_folder_of_git_is_not_part_of_the_project():
    git("init")
    before = Path(".git/config").read_bytes()
    link(".cursor/plainly/launch.sh", "../../.git/config")
    assert "out of the project" in plainly("install", "cursor", "--project").err
    assert Path(".git/config").read_bytes() == before


def test_a_hooks_folder_in_the_working_tree_is_no_way_out(outside):
    git("init")
    git("config", "core.hooksPath", ".githooks")
    link(".githooks", outside)
    assert "out of the project" in plainly("install", "git").err
    assert content_of(outside) == {}


def test_the_user_can_link_the_hooks_folder_of_git(outside):
    git("init")
    shutil.rmtree(".git/hooks", ignore_errors=True)
    link(".git/hooks", outside)
    assert plainly("install", "git").code == 0
    assert os.listdir(outside) == ["commit-msg"]


def test_a_link_inside_the_project_works():
    save({"a.md": OLD, "meta/settings.toml": "", "meta/cursor/notes": ""})
    for name, target in {"plainly.toml": "settings.toml", BASELINE: "baseline", ".cursor": "cursor"}.items():
        link(name, f"meta/{target}")
    for command in ("config set profile ste", "baseline --select semicolon", "install cursor --project"):
        assert plainly(*command.split()).code == 0
    assert found() == []
    assert "ste" in Path("meta/settings.toml").read_text()
    assert "a.md" in Path("meta/baseline").read_text()
    assert Path("meta/cursor/hooks.json").is_file()


def test_a_package_can_link_to_the_settings_of_its_repository(monkeypatch):
    git("init")
    save({"shared.toml": EXCLUDES_PAGE, "package/a.md": OLD})
    link("package/plainly.toml", "../shared.toml")
    monkeypatch.chdir("package")
    assert found() == []


def test_a_repository_of_dotfiles_does_not_open_the_home(home, monkeypatch):
    git("init", home)
    save({home / "private.toml": ""})
    link(home / "download/plainly.toml", "../private.toml")
    monkeypatch.chdir(home / "download")
    assert "out of the project" in plainly("config").err


@pytest.mark.parametrize("scope", [[], ["--project"]])
def test_the_dotfiles_of_the_user_can_be_links(home, outside, monkeypatch, scope):
    save({outside / "own.toml": "", outside / "home.toml": EXCLUDES_PAGE, home / "a.md": OLD})
    link(home / ".config/plainly/config.toml", outside / "own.toml")
    link(home / "plainly.toml", outside / "home.toml")
    link(home / ".cursor", outside)
    monkeypatch.chdir(home)
    assert plainly("config", "set", "--user", "profile", "ste").code == 0
    assert plainly("install", "cursor", *scope).code == 0
    assert "ste" in (outside / "own.toml").read_text()
    assert (outside / "hooks.json").is_file()
    assert found() == []


def test_a_settings_file_that_the_user_names_can_be_a_link_out(outside):
    save({"a.md": OLD, outside / "team.toml": EXCLUDES_PAGE})
    link("plainly.toml", outside / "team.toml")
    assert found("--config", "plainly.toml") == []


def test_a_gitignore_that_is_a_link_has_no_effect_as_in_git(outside):
    git("init")
    save({"a.md": OLD, outside / "ignore": "a.md\n"})
    link(".gitignore", outside / "ignore")
    assert found() == found("--diff") == ["a.md:1"]
