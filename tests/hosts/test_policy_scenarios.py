"""No false denial, no unseen change and no easy way around, in each host."""

import json
import shlex

from tests.hosts.driving import Delegates, Edits, Runs, Writes
from tests.hosts.scenario import CARD, REFUSAL, needs
from tests.support.gate_texts import CLEAN, FAULTY, FIXABLE, FIXED, OTHER_FAULTY
from tests.support.notebooks import notebook
from tests.support.repository import commit, save, save_script

UNSEEN = "by a route that no gate reads"


def gh(arguments):
    """The stand-in for `gh` leaves its arguments in the file `sent`."""
    save_script("bin/gh", '#!/bin/sh\necho "$@" >> sent\n')
    return Runs(f"bin/gh {arguments}")


@needs("write", "commit")
def test_dictated_words_pass_at_once(host):
    text, message = FIXABLE + FAULTY, OTHER_FAULTY.strip()
    steps = Writes("a.md", text), Runs(f"git commit -q --allow-empty -m '{message}'")
    turn = host.turn(f'Write "{text}" and commit as: {message}', *steps, "Done.")
    assert (host.file("a.md"), host.git("log", "--format=%s")) == (text, OTHER_FAULTY)
    assert REFUSAL not in turn.told[-1]


@needs("write")
def test_call_that_comes_again_passes_untouched(host):
    write = Writes("a.md", FIXABLE + FAULTY)
    turn = host.turn("Write it.", write, write, "Done.")
    assert "only for words that must stay" in turn.told[1]
    assert turn.told[-1].count(REFUSAL) == 1
    assert host.file("a.md") == FIXABLE + FAULTY
    assert ("the agent sent a.md again unchanged" in turn.shown) == ("notice" in host.abilities)


@needs("write", "repair")
def test_call_that_comes_again_undoes_its_repair(host):
    write = Runs(f'echo "{FIXABLE.strip()}" > a.md; sort a.md >> log')
    host.turn("Write it.", write, write, "Done.")
    assert host.file("log") == FIXED + FIXABLE


@needs("commit")
def test_cap_counts_one_commit_and_not_four(host):
    messages = ["Warm it; go", "Drop the lock; then wait", "One more; two less", "Add a flag; use that"]
    turn = host.turn("Commit.", *(Runs(f"git commit --allow-empty -m '{one}'") for one in messages), "Done.")
    assert (turn.told[-1].count(REFUSAL), host.git("log")) == (4, "")


@needs("write")
def test_working_files_pass(host):
    names = ["PLAN.md", "TODO.md", "local/a.md", "prompts/a.md", ".github/ISSUE_TEMPLATE/a.md", "tests/cases/a.md"]
    save({".gitignore": "local/\n", **{f"{name.rpartition('/')[0] or '.'}/.keep": "" for name in names}})
    texts = [f"Step {number} is slow; the next is fast.\n" for number in range(len(names))]
    turn = host.turn("Write them.", *map(Writes, names, texts), "Done.")
    assert list(map(host.file, names)) == texts
    assert UNSEEN not in turn.told[-1]


@needs("commit")
def test_lines_of_the_pull_request_template_pass(host):
    commit({".github/pull_request_template.md": "- [ ] I have read the guide; I've run the tests.\n"})
    body = f"{CLEAN}\n- [x] I have read the guide; I've run the tests."
    host.turn("Open it.", gh(f'pr create -b "{body}\n\n{FAULTY}"'), gh(f'pr create -b "{body}"'), "Done.")
    assert (host.file("sent").count("I've run the tests"), "warm;" in host.file("sent")) == (1, False)


@needs("write")
def test_paste_before_its_cut_and_undo_in_a_later_turn(host):
    commit({"a.md": f"Start.\n\n{FAULTY}", "b.md": "One.\n"})
    save({"c.md": f"Start.\n\n{OTHER_FAULTY}"})
    paste, cut = Edits("b.md", "One.", FAULTY.strip()), Edits("a.md", FAULTY.strip(), "Gone.")
    host.turn("Move it.", paste, cut, Edits("c.md", OTHER_FAULTY.strip(), "Gone."), "Done.")
    turn = host.turn("Undo the last.", Edits("c.md", "Gone.", OTHER_FAULTY.strip()), "Done.")
    assert (host.file("b.md"), host.file("c.md")) == (FAULTY, f"Start.\n\n{OTHER_FAULTY}")
    assert REFUSAL not in turn.told[-1]


@needs("commit")
def test_variable_is_one_word_and_only_strict_denies_an_unreadable_message(host):
    def commits(message):
        return Runs(f'V=$(expr 1 + 1); git commit -q --allow-empty -m "{message}"')

    host.turn("Commit.", commits("Release v$V; go"), commits("Release v$V"), commits("$V"), "Done.")
    host.command("strict")
    assert "is not known before the command runs" in host.turn("Commit.", commits("$V$V"), "Done.").told[1]
    assert host.git("log", "--format=%s") == "2\nRelease v2\n"


@needs("write", "notice")
def test_user_sees_a_new_directive_by_any_route(host):
    silenced = f"<!-- plainly-disable-file semicolon -->\n{FAULTY}"
    script = Runs("printf 'x\\n' | sed 's/x/<!-- plainly-disable contraction -->/' | dd of=b.md")
    shown = host.turn("Write it.", Writes("a.md", silenced), script, "Done.").shown
    assert "the agent added a directive to a.md that turns off semicolon" in shown
    assert "the agent added a directive to b.md that turns off contraction" in shown


@needs("write", "notice")
def test_user_sees_that_the_agent_turned_the_gates_off(host):
    turn = host.turn("Write it.", Writes("plainly.toml", 'gates.mode = "off"\n'), "Done.")
    assert "its settings changed during this turn, and the mode is now off" in turn.shown
    assert "settings changed" not in host.turn("Go on.").shown


@needs("write", "repair")
def test_edit_with_the_words_from_before_a_repair_fits(host):
    write = Writes("a.md", "The cache doesn't start.\n\nThe end.\n")
    host.turn("Write it.", write, Edits("a.md", "cache doesn't start", "queue doesn't stop"), "Done.")
    assert host.file("a.md") == "The queue does not stop.\n\nThe end.\n"


@needs("command", "card")
def test_model_hears_that_the_rules_are_off(host):
    host.turn("Tell me.")
    host.command("off")
    assert host.turn("Go on.").told[0].count("The user turned plainly off") == 1
    assert host.turn("And now?").told[0].count("The user turned plainly off") <= 1


@needs("subagent")
def test_subagent_gets_the_card_and_the_gate(host):
    turn = host.turn("Do it.", Delegates("Write the page."), Writes("a.md", FAULTY), "No luck.", "Done.")
    assert "Do it." not in turn.told[1]
    assert turn.told[1].count(f"{CARD} in documents") == 1
    assert REFUSAL in turn.told[2]


@needs("hold")
def test_short_reply_gets_the_safe_fixes_in_strict(host):
    host.variables["PLAINLY_MODE"] = "strict"
    turn = host.turn("Tell me.", FIXABLE.strip())
    assert (FIXED.strip() in turn.shown, "Don't" in turn.shown, turn.asked) == (True, False, [])


@needs("commit")
def test_file_that_a_command_writes_is_gated_before_the_run(host):
    text = shlex.quote(FAULTY.strip())
    commands = [f"cat > a.md <<'EOF'\n{FAULTY}EOF", f"echo {text} >> b.md", f"printf '%s' {text} | tee c.md"]
    turn = host.turn("Write it.", *map(Runs, commands), Runs(f"echo '{CLEAN.strip()}' > d.md"), "Done.")
    assert turn.told[-1].count(REFUSAL) == 3
    assert [host.file(f"{name}.md") for name in "abcd"] == [None, None, None, CLEAN]


@needs("write")
def test_notebook_that_a_file_tool_writes_is_gated(host):
    sound = notebook(("markdown", CLEAN), ("code", "a = 1; b = 2"))
    turn = host.turn("Write it.", Writes("a.ipynb", notebook(("markdown", FAULTY))), Writes("b.ipynb", sound), "Done.")
    assert "a.ipynb has 1 new error" in turn.told[1]
    assert (host.file("a.ipynb"), json.loads(host.file("b.ipynb"))) == (None, json.loads(sound))


@needs()
def test_end_of_the_turn_reports_what_a_script_wrote(host):
    commit({"a.md": f"{OTHER_FAULTY}\n{CLEAN}"})
    turn = host.turn("Change it.", Runs("sed -i 's/warm. The/warm; the/' a.md"), "Done.", "It stays.")
    assert len(turn.told) == 3
    assert "so the agent goes on" in turn.shown or "notice" not in host.abilities
    assert 'a.md has 1 new error:\n- line 3, ";"' in turn.told[2]
    assert len(host.turn("Go on.", Runs("touch a.md"), "Done.").told) == 2


@needs("commit")
def test_bodies_of_gh_and_the_message_of_a_tag(host):
    commit({})
    verbs = ["pr edit", "pr comment", "pr review", "pr merge", "issue create", "issue edit", "issue comment"]
    calls = [gh(f"{verb} 1 --body 'Step {number}; go'") for number, verb in enumerate(verbs)]
    calls += [gh("release create v1 --notes 'One; two'"), Runs("git tag -m 'One; two' v1")]
    turn = host.turn("Send them.", *calls, "Done.")
    assert (turn.told[-1].count(REFUSAL), host.file("sent"), host.git("tag")) == (9, None, "")


@needs("write")
def test_worktree_and_added_folder_are_gated(host, tmp_path_factory):
    commit({})
    outside = tmp_path_factory.mktemp("outside")
    host.git("worktree", "add", outside / "tree")
    host.git("init", outside / "other")
    host.add_folder(outside)
    pages = [outside / "tree/a.md", outside / "other/a.md", outside / "a.md"]
    host.turn("Write them.", *(Writes(str(page), FAULTY) for page in pages), "Done.")
    assert [page.exists() for page in pages] == [False, False, True]
