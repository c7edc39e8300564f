"""The summary says what the rules did not read."""

import json

import pytest

from tests.support.command import plainly

PAGE = """\
Le serveur lit le fichier de configuration au démarrage.

<!-- toc -->

- It isn't here.
- It isn't there.

<!-- tocstop -->

The pump is on.
"""
COMMANDS = [["lint"], ["fix"], ["rewrite", "--writer", "builtin"]]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_counts_the_skipped_paragraphs(project, command):
    (project / "a.md").write_text(PAGE)
    shown = plainly(*command)
    assert "Skipped 1 paragraph (not English)." in shown.out + shown.err
    assert "Skipped 2 paragraphs (generated)." in shown.out + shown.err
    # For lint, the second run comes from the cache.
    counts = json.loads(plainly(*command, "--format", "json").out)["skipped_paragraphs"]
    assert counts == {"generated": 2, "not English": 1}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_named_file_of_an_unsupported_format_is_skipped_with_its_reason(project, command):
    (project / "paper.tex").write_text("It isn't here.\n")
    result = json.loads(plainly(*command, "paper.tex", "--format", "json").out)
    assert (result["skipped"], result["findings"]) == ([{"path": "paper.tex", "reason": "unsupported format"}], [])


def test_guard_still_compares_an_unsupported_format(project):
    (project / "old.tex").write_text("It waits 5 seconds.\n")
    (project / "new.tex").write_text("It waits 6 seconds.\n")
    assert plainly("guard", "old.tex", "new.tex").code == 1
