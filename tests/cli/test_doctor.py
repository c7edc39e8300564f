import shutil
import subprocess

import pytest

from plainly.oracle.language import model
from tests.support.command import plainly, plainly_program


@pytest.fixture(autouse=True)
def no_host_programs(project, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")


def faults(*arguments):
    """Each fault with its remedy. The exit code and the last line must agree with them."""
    outcome = plainly("doctor", *arguments)
    found = [" ".join(part.split("\n  ok")[0].split("\n\n")[0].split()) for part in outcome.out.split("  fault  ")[1:]]
    assert outcome.code == int(bool(found))
    assert outcome.out.splitlines()[-1].startswith(f"{len(found) or 'No'} fault")
    return found


def test_new_machine_has_no_fault(model_folder):
    assert faults() == []
    out = plainly("doctor").out
    assert str(model_folder) in out
    assert "uses builtin" in out
    assert "No gates are installed" in out


def test_model_is_downloaded_only_on_request(monkeypatch, model_folder):
    monkeypatch.delenv("PLAINLY_MODEL")
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    monkeypatch.setattr(model, "_downloads_allowed", True)
    monkeypatch.setattr(model, "_fetch", lambda: b"")
    assert faults() == ["The language model is not on this machine. Run `plainly doctor --download`."]
    assert "wrong checksum" in faults("--download")[0]
    monkeypatch.setattr(model, "_unpack", lambda package, folder: shutil.copytree(model_folder, folder / "model"))
    assert faults("--download") == []
    assert faults() == []


def test_damaged_model(project, model_folder):
    (project / "model").mkdir()
    shutil.copy(model_folder / "config.cfg", project / "model")
    outcome = plainly_program("doctor", PLAINLY_MODEL=str(project / "model"), PLAINLY_WRITER_NAME="builtin")
    assert (outcome.code, "is damaged" in outcome.out) == (1, True)


@pytest.mark.parametrize(("name", "text"), [("plainly.toml", "[gates\n"), ("pyproject.toml", "[tool.plainly\n")])
def test_broken_part_does_not_hide_the_others(project, home, monkeypatch, name, text):
    (project / name).write_text(text)
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").write_text("{")
    (home / ".local").write_text("")
    monkeypatch.setenv("PLAINLY_MODEL", str(project))
    expected = ["PLAINLY_MODEL", name, "XDG_STATE_HOME", "settings.json"]
    assert [word in fault for word, fault in zip(expected, faults(), strict=True)] == [True] * 4


def test_writer_with_no_key(monkeypatch):
    monkeypatch.setenv("PLAINLY_WRITER_NAME", "anthropic")
    [fault] = faults()
    assert "ANTHROPIC_API_KEY" in fault


def test_remedy_of_each_scope_mends_it(project, home):
    for folder, option in ((home, []), (project, ["--project"])):
        plainly("install", "claude-code", *option)
        (folder / ".claude/skills/plainly/hooks/launch.sh").unlink()
    assert len(faults("--project")) == 1
    for fault in faults():
        plainly(*fault.split("`")[-2].split()[1:])
    assert faults() == []
    assert plainly("doctor").out.count("is up to date") == 2


def test_project_in_the_home_folder_is_checked_once(home, monkeypatch):
    monkeypatch.chdir(home)
    plainly("install", "claude-code")
    assert plainly("doctor").out.count("is up to date") == 1


@pytest.mark.parametrize(
    ("script", "problem"),
    [("#!/no/such/python\n", "does not start"), ("#!/bin/sh\necho plainly 0.0.0\n", "is plainly 0.0.0")],
)
def test_git_hook_that_runs_another_program(home, script, problem):
    subprocess.run(["git", "init", "-q"], check=True)
    plainly("install", "git")
    (home / "old").write_text(script)
    (home / "old").chmod(0o755)
    (home / ".local/state/plainly/program").write_text(f"{home / 'old'}\n")
    [fault] = faults()
    assert problem in fault
    plainly("install", "git")
    assert faults() == []
