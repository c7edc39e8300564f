import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support.command import bare_environment, plainly, require_program

CASES = {
    "re": ["record", "rewrite"],
    "-v li": ["lint"],
    "lint --st": ["--staged", "--statistics", "--stdin-filename"],
    "fix --no-b": ["--no-baseline"],
    "fix a.md --format ": ["json", "rdjson", "text"],
    "lint --select semi": ["semicolon"],
    "lint --fail-on ": ["error", "warning"],
    "rewrite --profile p": ["peer-eng", "plain"],
    "explain semi": ["semicolon"],
    "install g": ["git"],
    "config ": ["set", "unset"],
    "config set --user limits.sen": ["limits.sentence-words"],
}


def shell_lines(shell, commands):
    """What a real shell prints for the commands, after it read the script."""
    Path("script").write_text(plainly("completion", shell).out)
    program = [require_program(shell), "-c", f"source ./script\n{commands}"]
    done = subprocess.run(program, env=bare_environment(), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return [sorted(line.split()) for line in done.stdout.splitlines()]


def test_bash(project):
    # With no word from the script, bash offers file names.
    cases = CASES | {
        "fix --format = j": ["json"],
        "fix --format =": ["json", "rdjson", "text"],
        "lint ": [],
        "fix --config ": [],
    }
    calls = [
        f"COMP_WORDS=(plainly {shlex.join(line.split(' '))}); COMP_CWORD={line.count(' ') + 1}\n"
        '_plainly; echo "${COMPREPLY[*]}"'
        for line in cases
    ]
    *offers, registration = shell_lines("bash", "\n".join([*calls, "complete -p plainly"]))
    assert dict(zip(cases, offers, strict=True)) == cases
    assert {"_plainly", "default"} < set(registration)


@pytest.mark.parametrize("line", ["plainly rew", "plainly fix --format j"])
def test_zsh(project, line):
    Path("script").write_text(plainly("completion", "zsh").out)
    # Only a terminal has a Tab key. After it, Ctrl-A goes to the start of the line, to print it in place of running it.
    typing = f"""
        zmodload zsh/zpty
        zpty terminal zsh -f -i
        zpty -w terminal 'bindkey -e; source ./script; echo READ$((1))Y'
        zpty -r terminal seen '*READ1Y*'
        zpty -w terminal $'{line}\\t\\x01>completed echo \\x05; exit'
        zpty -r terminal >/dev/null
    """
    subprocess.run([require_program("zsh"), "-f", "-c", typing], env=bare_environment(TERM="xterm"), timeout=60)
    assert Path("completed").read_text().split()[-1] in ("rewrite", "json")


def test_fish(project):
    cases = CASES | {"lint scr": ["script"], "fix --config scr": ["script"]}
    offers = shell_lines("fish", "\n".join(f"echo (complete -C 'plainly {line}' | cut -f1)" for line in cases))
    # Fish also offers looser matches.
    exact = {
        line: [word for word in words if word.startswith(line.split(" ")[-1])]
        for line, words in zip(cases, offers, strict=True)
    }
    assert exact == cases
