"""`apply_patch` in memory: by example, by property, and against the real tool of Codex."""

import difflib
import random
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.gates.events import Patch
from plainly.gates.patch import changes_of
from tests.support.command import bare_environment, require_program
from tests.support.gate_texts import CLEAN, FAULTY, FIXABLE
from tests.support.patches import adding, patch_of

LINES = ["", "", "one", "one ", " one", "two", "it’s", "it's", "+x", "-x", "@@", "*** End Patch", "*** Add File: x"]


def outcome(folder, text):
    return {change.path.name: change.after for change in changes_of(Patch(text, folder), lambda path: True)}


@pytest.mark.parametrize(
    ("before", "body", "after"),
    [
        ("a\nb\n", "@@\n-a\n+x", "x\nb\n"),
        ("a\nb\n", " a\n+x", "a\nx\nb\n"),
        ("a\nb\na\n", "@@ b\n-a\n+x", "a\nb\nx\n"),
        ("a\nb\na\n", "@@\n-a\n+x\n*** End of File", "a\nb\nx\n"),
        ("a\nb\na\n", "@@\n-a\n+x\n@@\n-a\n+y", "x\nb\ny\n"),
        ("a\nb\n", "@@ a\n+x", "a\nb\nx\n"),
        ("a\r\nb", "@@\n-b\n+x", "a\nx\n"),
        ("a \na\n", "@@\n-a\n+x", "a \nx\n"),
        ("  it’s – b\n", "@@\n it's - b\n+x", "  it’s – b\nx\n"),
        ("a\n\nb\n", "@@\n a\n\n-b\n+x\n", "a\n\nx\n"),
        ("*** Add File: x\n", "@@\n *** Add File: x\n+y", "*** Add File: x\ny\n"),
        ("a\u2028b\n", "@@\n-a\u2028b\n+c\x0cd", "c\x0cd\n"),
        ("a\n", "@@\n-b\n+x", None),
        ("a\n", "@@ b\n-a\n+x", None),
    ],
)
def test_update(project, before, body, after):
    (project / "a.md").write_bytes(before.encode())
    assert outcome(project, patch_of(f"*** Update File: a.md\n{body}")).get("a.md") == after


def test_sections_build_on_each_other(project):
    (project / "old.md").write_text("a\n")
    move = "*** Update File: sub/../a.md\n*** Move to: b.md\n@@\n-a\n+b"
    text = patch_of("*** Environment ID: local", adding("a.md", "a\n"), move, "*** Delete File: old.md")
    for form in (text, text.replace("\n", "\r\n"), f"<<'EOF'\n{text}EOF\n"):
        assert outcome(project, form) == {"a.md": "", "b.md": "b\n", "old.md": ""}


def test_one_fault_denies_the_whole_patch_and_each_file_is_named(gates, project):
    files = [adding("a.md", CLEAN), adding("b.md", FAULTY), adding("docs/c.md", FIXABLE), adding("d.py", "# A; b.\n")]
    denial = gates(Patch(patch_of(*files), project)).denial
    named = [line.split()[0] for line in denial.splitlines() if line.endswith("new error:")]
    assert named == ["b.md", "docs/c.md"]


@pytest.mark.parametrize(
    ("sections", "is_denied"),
    [
        (["*** Update File: a.md\n*** Move to: b.md\n@@\n-End.\n+The end."], False),
        (["*** Update File: a.md\n*** Move to: b.md\n@@\n-End.\n+One; two."], True),
        (["*** Update File: a.md\n*** Move to: b.bin\n@@\n-End.\n+One; two."], False),
        ([adding("b.md", FAULTY), "*** Delete File: a.md"], False),
        ([adding("b.md", FAULTY), f"*** Update File: a.md\n@@\n-{FAULTY.strip()}"], False),
        ([adding("b.md", FAULTY)], True),
        ([adding("a.md", FAULTY)], False),
        ([adding("b.md", "One; two.\n"), "*** Delete File: logo.png"], True),
        ([adding("../outside.md", FAULTY), adding("AGENTS.md", FAULTY)], False),
        (["*** Update File: a.md\n@@\n-Absent.\n+One; two."], False),
    ],
)
def test_only_a_new_fault_denies(gates, project, sections, is_denied):
    (project / "a.md").write_text(f"{FAULTY}\nEnd.\n")
    (project / "logo.png").write_bytes(b"\x89\0")
    assert bool(gates(Patch(patch_of(*sections), project)).denial) == is_denied


texts = st.lists(st.sampled_from(LINES), max_size=8)


@given(old=texts, new=texts)
def test_a_diff_gives_its_new_text(tmp_path_factory, old, new):
    folder = tmp_path_factory.getbasetemp()
    (folder / "a.md").write_text("".join(f"{line}\n" for line in old))
    body = list(difflib.unified_diff(old, new, n=len(old), lineterm=""))[3:]
    after = outcome(folder, patch_of("\n".join(["*** Update File: a.md", "@@", *body])))
    assert after == {"a.md": "".join(f"{line}\n" for line in new)}


MARKERS = ["*** Update File: a.md", "*** Move to: b.md", "*** Delete File: a.md", "*** End of File", "@@ one", " ", "-"]


@given(st.lists(st.sampled_from([*LINES, *MARKERS, " ", "+", "-one"]) | st.text(max_size=5), max_size=20))
def test_no_text_raises_or_touches_a_file(tmp_path_factory, lines):
    folder = tmp_path_factory.mktemp("junk")
    (folder / "a.md").write_text("one\n\n")
    assert set(outcome(folder, "\n".join([MARKERS[0], *lines]))) <= {"a.md", "b.md", "x"}
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("a.md", "one\n\n")]


def sloppy_update(choose, name, old):
    """Hunks as a model writes them: with loose context, anchors, and stray empty lines."""
    lines, position = [f"*** Update File: {name}"], 0
    lines += [f"*** Move to: moved-{name}"] * (choose.random() < 0.2)
    for _ in range(choose.randint(1, 2)):
        position = choose.randint(position, len(old))
        lines.append(f"@@ {old[position - 1]}" if position and choose.random() < 0.3 else "@@")
        taken = old[position : position + choose.randint(0, 3)]
        position += len(taken)
        hunk = [choose.choice("  -") + choose.choice([line, line, line.strip().replace("’", "'")]) for line in taken]
        hunk += choose.choice([[], [], [], [""], ["-"]])
        for _ in range(choose.randint(not hunk, 2)):
            hunk.insert(choose.randint(0, len(hunk)), f"+{choose.choice(LINES)}")
        lines += hunk + ["*** End of File"] * (position == len(old) and choose.random() < 0.5)
    return "\n".join(lines)


def test_the_real_tool_gives_the_same_files(project):
    codex, choose, applied = require_program("codex"), random.Random(6), 0
    for number in range(60):
        folder = project / str(number)
        folder.mkdir()
        old = choose.choices(LINES, k=choose.randint(0, 8))
        (folder / "a.md").write_text("".join(f"{line}\n" for line in old))
        text = patch_of(sloppy_update(choose, "a.md", old), adding("b.md", "\n".join(choose.choices(LINES, k=3))))
        ours = outcome(folder, text)
        command = [codex, "--codex-run-as-apply-patch", text]
        if subprocess.run(command, cwd=folder, env=bare_environment(), capture_output=True, timeout=60).returncode == 0:
            applied += 1
            assert ours == {"a.md": ""} | {path.name: path.read_text() for path in folder.iterdir()}, (old, text)
    assert applied >= 30
