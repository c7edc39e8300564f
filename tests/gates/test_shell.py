"""The reader of shell commands: by example, on noise, and against real bash and git."""

import shlex
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly.gates.shell import may_have_text, only_reads
from plainly.gates.shell.messages import Message
from plainly.gates.shell.texts import WrittenFile, find_texts, is_unreadable
from tests.support.command import bare_environment, require_program

UNKNOWN = None
CASES = {
    "git commit -m One": ["One"],
    "git commit -am 'One' -m \"Two\"": ["One\n\nTwo"],
    "git commit -qmOne --message=Two --mess Three": ["One\n\nTwo\n\nThree"],
    "git commit -Smykey -uall -m One": ["One"],
    "git commit --author '-m x' -m One -- -m file": ["One"],
    "git -c a=b --no-pager -C sub commit -F saved": ["In sub\n"],
    "cd sub && /usr/bin/git commit --file=saved": ["In sub\n"],
    "(cd sub); git commit -F saved": ["On top\n"],
    "git commit -F - < saved": ["On top\n"],
    'git commit -m "$(cat saved)" -m "$(< saved)"': ["On top\n\nOn top"],
    "git add . && git commit -m One; git commit -m Two | tail -1": ["One", "Two"],
    "A=1 env B=2 timeout 5 git commit -m One": ["One"],
    "uv run --frozen git commit -m One": ["One"],
    "git commit >log 2>&1 -m One": ["One"],
    "git commit \\\n  -m One \\\n  -m Two # -m Three": ["One\n\nTwo"],
    "if true; then git commit -m One; fi": ["One"],
    "out=$(git commit -m One)": ["One"],
    'echo "$(git commit -m One)"': ["One"],
    "bash -lc 'git commit -m One'": ["One"],
    "git commit -m $'One\\n\\nIt\\'s'": ["One\n\nIt's"],
    'git commit -m "Pay 5$ or $ 6, \\$x \\n"': ["Pay 5$ or $ 6, $x \\n"],
    "git commit -m \"$(cat <<'EOF'\nOne (a\n\n  `b` $c\nEOF\n)\"": ["One (a\n\n  `b` $c"],
    "git commit -m \"$(cat <<'EOF'\nOne\nEOF\n   )\"": ["One"],
    "git commit -m \"$(cat <<'EOF'\nOne\n\nEOF ends a file.\nEOF\n)\"": ["One\n\nEOF ends a file."],
    "git add . && git commit -F - <<EOF && git push\n\n One\nEOF": ["\n One\n"],
    "git commit -F - <<'EOF' 2>&1 | tail -1\nOne\nEOF": ["One\n"],
    "git commit -F - <<'EOF'; git log\nOne\nEOF": ["One\n"],
    "git commit -F- <<< 'One'": ["One\n"],
    "cat <<'EOF' | git commit -F -\nOne\nEOF": ["One\n"],
    "printf '%s\\n' One Two | git commit -F -": ["One\nTwo\n"],
    "echo One > saved && echo Two >> saved && git commit -F ./saved": ["One\nTwo\n"],
    "cat > m <<'EOF'\nOne\nEOF\ngit commit -F m && rm m": ["One\n"],
    "cat <<'EOF' > m && git commit -F m\nOne\nEOF": ["One\n"],
    "tee m >/dev/null <<EOF\nOne\nEOF\ngit commit -F m": ["One\n"],
    'f=$(mktemp); echo One > "$f"; git -C sub commit -F "$f"': ["One\n"],
    'M="One two"; git commit -m "$M" -m "${M}!"': ["One two\n\nOne two!"],
    "git commit --fixup HEAD -m One": ["One"],
    "gh pr create --title One --body 'Two' --base main": ["One", "Two"],
    "gh -R a/b pr create -t One -F saved": ["One", "On top\n"],
    "gh pr create --title=One --body-file - <<EOF\nTwo\nEOF": ["One", "Two\n"],
    "gh pr edit 5 --add-label a -lbug -t One -b Two": ["One", "Two"],
    "gh pr comment 5 -b One && gh issue comment 6 --body-file saved": ["One", "On top\n"],
    "gh pr review 5 -c -b One; gh pr review --comment --body Two; gh pr review -rb Three": ["One", "Two", "Three"],
    "gh pr merge 5 -s -m --subject One --body Two": ["One", "Two"],
    "gh issue create -l bug -t One -b Two; gh issue edit 3 --body Three": ["One", "Two", "Three"],
    "gh issue close 3 -r completed -c One; gh pr close 4 --comment=Two": ["One", "Two"],
    "gh release create v1 -p -t One -n Two; gh release edit v1 --notes-file saved": ["One", "Two", "On top\n"],
    "git tag -am One v1; git tag -u key -F saved v2": ["One", "On top\n"],
    "git merge --no-ff -Xtheirs -m One topic": ["One"],
    # A part that only a run can give is one word.
    'git commit -m "Release v$VERSION"': ["Release vSOME_VALUE"],
    'git commit -m "Use ${A:-one two}, $((1 + 2)), $1 and $(a; b)"': [
        "Use SOME_VALUE, SOME_VALUE, SOME_VALUE and SOME_VALUE"
    ],
    'git commit -m "Use `date`"': ["Use SOME_VALUE"],
    "git commit -F - <<EOF\nUse `date` and ${A:-a b}\nEOF": ["Use SOME_VALUE and SOME_VALUE\n"],
    "{ echo One; git log; echo Two; } | git commit -F -": ["One\nSOME_VALUE\nTwo\n"],
    # Only a run can give these.
    "git commit": [UNKNOWN],
    "git commit --amend": [UNKNOWN],
    "git commit -c HEAD": [UNKNOWN],
    'git commit -m "$SUBJECT" -m "$(make notes)"': [UNKNOWN],
    "git commit -F absent": [UNKNOWN],
    "make notes | git commit -F -": [UNKNOWN],
    "make notes > saved; git commit -F saved": [UNKNOWN],
    "sed -i s/a/b/ saved && git commit -F saved": [UNKNOWN],
    'M=One; if test -f x; then M=Two; fi; git commit -m "$M"': [UNKNOWN],
    'M=One; for M in a b; do git commit -m "$M"; done': [UNKNOWN],
    'cd "$D" && git commit -F saved': [UNKNOWN],
    'gh pr create -t One -b "$(git log)"': ["One", UNKNOWN],
    # These have no new message.
    "git commit --amend --no-edit": [],
    "git commit --fixup=HEAD": [],
    "git commit -C HEAD": [],
    "git commit --dry-run -m One": [],
    "git commit -h": [],
    "git log --grep commit": [],
    "git commit-tree x": [],
    "echo 'git commit -m One'": [],
    "echo git commit # git commit": [],
    "cat > notes <<'EOF'\ngit commit -m One\nEOF": [],
    "cat > notes <<'EOF'\nEOF is a word.\ngit commit -m One\nEOF": [],
    "command -v git && echo commit": [],
    "gh pr create --fill": [],
    "gh pr view -t One": [],
    "gh pr review 5 --approve; gh pr merge 5 -m": [],
    "git tag v1; git tag -l; git merge topic": [],
}


def texts_of(command, folder):
    messages = [one.text for one in find_texts(command, folder) if isinstance(one, Message)]
    return [UNKNOWN if is_unreadable(text) else text.text for text in messages]


@pytest.mark.parametrize(("command", "texts"), CASES.items())
def test_messages_of_a_command(command, texts, project):
    (project / "sub").mkdir()
    (project / "saved").write_text("On top\n")
    (project / "sub/saved").write_text("In sub\n")
    assert texts_of(command, project) == texts
    assert may_have_text(command) or not texts


@pytest.mark.parametrize(
    ("command", "files"),
    {
        "cat > a.md <<'EOF'\nOne\nEOF": {"a.md": "One\n"},
        "echo One >> saved": {"saved": "On top\nOne\n"},
        "mkdir d && cd d && printf '%s\\n' One Two > a.md": {"d/a.md": "One\nTwo\n"},
        "echo One | tee a.md | tee -a saved >/dev/null": {"a.md": "One\n", "saved": "On top\nOne\n"},
        "echo One > a.md; prettier --write a.md; echo Two >> a.md": {"a.md": "One\nTwo\n"},
        "test -f a.md || echo One > a.md": {"a.md": "One\n"},
        "bash -c 'echo One > a.md'": {"a.md": "One\n"},
        "{ echo One; cat saved; } > t && mv t saved": {"saved": "One\nOn top\n"},
        "echo One > t; cp t sub; rm t": {"sub/t": "One\n"},
        'echo "Up to $V" > a.md': {"a.md": "Up to SOME_VALUE\n"},
        "echo One > draft.md; gh pr create -F draft.md": {},
        'echo One > "$FILE"': {},
    }.items(),
)
def test_files_of_a_command(command, files, project):
    (project / "sub").mkdir()
    (project / "saved").write_text("On top\n")
    found = [one for one in find_texts(command, project) if isinstance(one, WrittenFile)]
    assert {one.path: one.text.text for one in found} == {project / name: text for name, text in files.items()}
    assert may_have_text(command)


@pytest.mark.parametrize(
    "command",
    ["ls -la", "git status", "gh issue list", "grep commit digit.txt", "make >log 2>&1", "echo a >>/dev/null 2>&1"],
)
def test_most_commands_need_no_parse(command):
    assert not may_have_text(command)


@pytest.mark.parametrize(
    ("command", "reads"),
    {
        "cd docs && ls -la | head -3; git diff 2>&1 || true": True,
        "grep -rn 'a; b > c' . 2>/dev/null": True,
        "sed -n 1,5p a.md; find . -name '*.md'": True,
        "sed -i s/a/b/ a.md": False,
        "sed -n -i p a.md": False,
        "cat a > b.md": False,
        "ls; ./lsx": False,
        'echo "$(make docs)"': False,
        'grep "it\'s" a; make; grep "it\'s" b': False,
        "find . -exec sed -i s/a/b/ {} +": False,
    }.items(),
)
def test_command_that_only_reads(command, reads):
    assert only_reads(command) == reads


def test_long_chain_and_value_that_doubles(project):
    assert texts_of("true && " * 3000 + "git commit -m One", project) == ["One"]
    assert texts_of("a=x;" + "a=$a$a;" * 60 + 'git commit -m "$a"', project) == [UNKNOWN]


_FRAGMENTS = [
    *["git commit", " -m ", " -F ", "gh pr create", " -b ", "cat ", "echo ", "printf ", "bash -c ", "cd ", "if ", "M="],
    *["<<EOF", "<<-'EOF'", "\nEOF\n", "<<<", "$(", "${", "$M", "$'", " && ", " || ", "%s", "\\x", "é", "\0"],
    *"'\"`()<>{}|;&#-\\ \n\t\r",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_FRAGMENTS), max_size=25).map("".join))
def test_noise_never_raises_and_origins_are_true(tmp_path, command):
    for message in find_texts(command, tmp_path):
        for span, origin in message.text.origins.items():
            assert command.startswith(span.of(message.text.text), origin)


_WORDS = [
    *"'\"`()$\\#;&|<>*!%{~- \n\t",
    "\n\n",
    "word",
    "Don't",
    "é🎉",
    "$HOME",
    "$(id)",
    "\\n",
    "\nEOF x\n",
    "\n EOF\n",
    "-m",
    "  ",
]
_MESSAGES = st.lists(st.sampled_from(_WORDS), max_size=10).map(lambda words: f"A{''.join(words)}z")


def _escaped(text, characters):
    return "".join(f"\\{character}" if character in characters else character for character in text)


_QUOTINGS = [
    shlex.quote,
    lambda text: '"' + _escaped(text, '"$`\\') + '"',
    lambda text: "$'" + _escaped(text, "'\\").replace("\n", "\\n") + "'",
    lambda text: f"\"$(cat <<'EOF'\n{text}\nEOF\n)\"",
    lambda text: '"$(cat <<EOF\n' + _escaped(text, "$`\\") + '\nEOF\n)"',
    lambda text: f'"$(printf %s {shlex.quote(text)})"',
]
_FORMS = [
    "GIT -m WORD",
    "GIT -mWORD -m WORD",
    "GIT --message=WORD >/dev/null",
    'M=WORD\nGIT -am "$M"',
    "GIT -F - <<< WORD",
    "printf '%s\\n' WORD | GIT -F -",
    "printf %s WORD > .git/m && GIT -F .git/m",
    "GIT -F - <<'EOF'\nTEXT\nEOF",
    "GIT -F - <<-'EOF' && true\nTEXT\n\tEOF",
    'cat <<"EOF" | GIT -F -\nTEXT\nEOF',
    "cat > .git/m <<\\EOF\nTEXT\nEOF\nGIT --file .git/m",
]
_FRAMES = ["{}", "true && {}", "echo é >/dev/null; {}\ntrue", "(\n{}\n)", "if true; then {}\nfi"]


@pytest.fixture
def repository(project, home):
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n[core]\nfsync = none\n")
    subprocess.run([require_program("git"), "init", "-q"], check=True)
    return project


@settings(max_examples=150)
@given(_MESSAGES, st.sampled_from(_QUOTINGS), st.sampled_from(_FORMS), st.sampled_from(_FRAMES))
def test_message_equals_that_of_real_bash_and_git(repository, text, quote, form, frame):
    form = form.replace("GIT", "git commit -q --allow-empty --cleanup=verbatim")
    command = frame.replace("{}", form.replace("WORD", quote(text)).replace("TEXT", text))
    script = f"{command}\ngit log -1 --format=%B"
    done = subprocess.run([require_program("bash"), "-ec", script], env=bare_environment(), capture_output=True)
    assert done.returncode == 0, done.stderr
    assert [text and text.rstrip("\n") for text in texts_of(command, repository)] == [done.stdout.decode().rstrip("\n")]
