"""A gate that repairs a tool call changes only the words of the fix."""

import os
import shlex
import subprocess

from hypothesis import given
from hypothesis import strategies as st

from plainly.gates.dispatch import decide
from plainly.gates.events import Caller, FileEdit, Patch, Replacement, Shell
from tests.support.command import bare_environment, require_program
from tests.support.patches import patch_of, replacing

WORDS = [*["Don't stop. ", "It isn’t late. "] * 4, "\n", "\n\n", "- ", "🚀 ", "$A ", "`a` ", '"', "\\", "'", "%s "]
messages = st.lists(st.sampled_from(WORDS), max_size=6).map(lambda words: f"Add a queue\n\n{''.join(words)}End.")
QUOTINGS = [
    shlex.quote,
    lambda text: '"' + "".join("\\" * (character in '"$`\\') + character for character in text) + '"',
    lambda text: "$'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'",
    lambda text: f"\"$(cat <<'EOF'\n{text}\nEOF\n)\"",
]
FORMS = ["git commit -m @", 'M=@; echo "Don\'t"; git commit -m "$M"', "echo @; git commit -m @ && echo @"]


def verdict_on(event, project):
    verdict = decide(event, Caller("test", os.urandom(8).hex(), project, dict(os.environ), True))
    assert not verdict.failed, verdict.notice
    return verdict


def expanded(text):
    return text.replace("Don't", "Do not").replace("isn’t", "is not")


def run_in_bash(command):
    """The output of the command, and the message that git gets."""
    script = f'git() {{ printf %s "$3" >&2; }}\n{command}'
    done = subprocess.run([require_program("bash"), "-ec", script], env=bare_environment(), capture_output=True)
    assert done.returncode == 0
    return done.stdout.decode(), done.stderr.decode()


@given(messages, st.sampled_from(QUOTINGS), st.sampled_from(FORMS))
def test_a_repaired_command_differs_only_in_its_message(project, message, quote, form):
    command = form.replace("@", quote(message))
    repaired = verdict_on(Shell(command, project), project).repaired
    output, new = run_in_bash(repaired.command if repaired else command)
    assert output == run_in_bash(command)[0]
    assert expanded(new) == expanded(message)
    assert (new != message) == bool(repaired)


@given(messages, messages, st.sampled_from(["\n", "\r\n"]))
def test_an_edit_and_a_patch_agree_on_what_is_new(project, old, new, line_end):
    page = project / "a.md"
    page.write_bytes(f"{old}\n\nMark.\n".replace("\n", line_end).encode())
    by_edit = verdict_on(FileEdit(page, (Replacement("Mark.", new),)), project)
    by_patch = verdict_on(Patch(patch_of(replacing("a.md", "Mark.", new)), project), project)
    assert bool(by_patch.denial) == bool(by_edit.denial or by_edit.repaired)
    if by_edit.repaired:
        [replacement] = by_edit.repaired.replacements
        assert (replacement.old, expanded(replacement.new)) == ("Mark.", expanded(new))
