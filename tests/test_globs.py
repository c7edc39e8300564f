import json
import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from plainly.globs import compile_globs
from tests.support.command import PROGRAM_FOLDER, bare_environment
from tests.support.repository import OLD, save

SLOW_CASES = {
    "stars": ("*a" * 20 + "*b", "a" * 100 + ".md"),
    "folders": ("**/a/" * 20 + "b", "a/" * 60 + "a.md"),
}
slow_cases = pytest.mark.parametrize(("pattern", "name"), SLOW_CASES.values(), ids=SLOW_CASES)


def guarded(*arguments, stdin=""):
    command = [PROGRAM_FOLDER / "plainly", *arguments]
    return subprocess.run(command, input=stdin, env=bare_environment(), capture_output=True, text=True, timeout=120)


@slow_cases
def test_no_pattern_hangs_a_run(project, pattern, name):
    settings = f'include = ["*.md", "{pattern}"]\nexclude = ["{pattern}"]\n[[overrides]]\npaths = ["{pattern}"]\n'
    save({name: OLD, "plainly.toml": settings, ".gitignore": pattern})
    done = guarded("lint", "--select", "semicolon", "--json")
    assert [finding["path"] for finding in json.loads(done.stdout)["findings"]] == [name]


@slow_cases
def test_no_pattern_hangs_the_write_gate(project, pattern, name):
    save({"plainly.toml": f'select = ["semicolon"]\n[gates.write-paths]\n"{pattern}" = "off"\n'})
    program = (
        "import os, sys; from pathlib import Path; from plainly.gates.events import Caller, Write;"
        "from plainly.gates.dispatch import decide;"
        "caller = Caller('test', 'one', Path.cwd(), os.environ, False);"
        "print(decide(Write(Path.cwd() / sys.argv[1], sys.argv[2]), caller).denial)"
    )
    command = [PROGRAM_FOLDER / "python", "-c", program, name, OLD]
    assert "(semicolon)" in subprocess.check_output(command, env=bare_environment(), text=True, timeout=120)


PARTS = ["*", "**", "/", "/", "a", "b", "?", "[ab]", "[!a]", ".", " ", "é", "+", "#", "\\*", os.fsdecode(b"\xe9")]
patterns = st.builds(
    "{}{}".format, st.sampled_from(["", "!"]), st.lists(st.sampled_from(PARTS), min_size=1).map("".join)
)


@given(st.lists(patterns.filter(lambda pattern: pattern.strip("!/ ")), max_size=4))
def test_the_verdicts_are_those_of_pathspec(lines):
    ours, theirs = compile_globs(lines, as_git=True), GitIgnoreSpec.from_lines(lines, backend="simple")
    for name in ("a", "ab", "a/", "a/b", "b/a/ab", "a/a/a/b/", "é.a", "a b+", os.fsdecode(b"a\xe9/b")):
        assert ours.check_file(name) == theirs.check_file(name)


def test_a_pattern_with_many_stars_matches_a_name_that_is_not_utf_8():
    spec = compile_globs([os.fsdecode(b"*a*\xe9*")])
    assert (spec.match_file(os.fsdecode(b"caf\xe9.md")), spec.match_file(os.fsdecode(b"caf\xe8.md"))) == (True, False)


@pytest.mark.parametrize("pattern", ["a\\", "[z-a]", "*a*a*[z-a]"])
def test_a_wrong_pattern_is_named(pattern):
    with pytest.raises(ValueError, match="Invalid git pattern"):
        compile_globs([pattern])
    assert compile_globs([pattern, "a"], as_git=True).match_file("a")
