"""Asks a program for its version, and checks that the program of a host is new enough."""

import re
import shutil
import subprocess

from plainly.install.installer import Diagnosis


def version_of(program: str) -> str:
    """What it prints for --version. Empty if it fails."""
    try:
        done = subprocess.run([program, "--version"], capture_output=True, text=True, errors="replace", timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else done.stdout.strip()


def check_version(command: str, title: str, first: tuple[int, int, int], lack: str) -> Diagnosis:
    """`lack` says what is wrong with a version before `first`."""
    if not (program := shutil.which(command)):
        return Diagnosis(f"The program `{command}` is not on PATH, so its version is not known.")
    if not (found := re.search(r"(\d+)\.(\d+)\.(\d+)", version_of(program))):
        return Diagnosis(f"`{command} --version` gave no version.", f"Install {title} again.")
    if tuple(map(int, found.groups())) < first:
        return Diagnosis(f"{title} {found[0]} {lack}.", f"Run `{command} update`.")
    return Diagnosis(f"{title} {found[0]} has all that plainly needs.")
