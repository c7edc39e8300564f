"""The hosts that load plainly from one folder."""

import pytest

from tests.support.command import plainly


@pytest.mark.parametrize(
    ("host", "variable", "place"),
    [
        ("claude-code", "CLAUDE_CONFIG_DIR", "skills/plainly/SKILL.md"),
        ("pi", "PI_CODING_AGENT_DIR", "extensions/plainly/index.ts"),
    ],
)
def test_folder_of_the_user_is_never_touched(project, monkeypatch, host, variable, place):
    monkeypatch.setenv(variable, str(project))
    own = project / place
    own.parent.mkdir(parents=True)
    own.write_text("Mine.")
    assert plainly("install", host).code == 2
    plainly("uninstall")
    assert list(own.parent.iterdir()) == [own]
