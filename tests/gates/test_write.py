import pytest

from plainly.errors import PlainlyError
from plainly.gates.events import CellEdit, FileEdit, Patch, Replacement, Shell, Write
from plainly.gates.verdict import Verdict
from tests.support.data_files import HOLDERS
from tests.support.gate_texts import CLEAN, FAULTY, FIXABLE, FIXED, OTHER_FAULTY
from tests.support.notebooks import notebook
from tests.support.patches import adding, patch_of
from tests.support.repository import git, save


@pytest.fixture
def page(project):
    return project / "a.md"


def edit(path, *pairs, everywhere=False):
    return FileEdit(path, tuple(Replacement(old, new, everywhere) for old, new in pairs))


def action_of(verdict):
    return "deny" if verdict.denial else "warn" if verdict.context else "off"


def test_clean_text_gets_no_opinion(gates, page):
    assert gates(Write(page, CLEAN)) == Verdict()


def test_denial_has_the_line_the_words_the_rule_and_the_repair(gates, page):
    verdict = gates(Write(page, f"# Title\n\n{FIXABLE}\nYou should wait.\n"))
    (line,) = [line for line in verdict.denial.splitlines() if line.startswith("- line")]
    assert line.startswith('- line 5, "should" (banned-modal): ')
    assert len(line.partition(": ")[2]) > 10
    assert verdict.repaired is None


def test_warning_passes_with_a_note(gates, page):
    verdict = gates(Write(page, "The file was deleted by the server.\n"))
    assert not verdict.denial
    assert "(passive-voice)" in verdict.context


def test_warning_blocks_if_the_settings_fail_on_it(gates, page):
    gates.configure('fail-on = "warning"')
    assert "(passive-voice)" in gates(Write(page, "The file was deleted by the server.\n")).denial


@pytest.mark.parametrize("after", [f"{CLEAN}\n{FAULTY}", FAULTY.replace("; ", ";\n"), FAULTY.replace("fast", "now")])
def test_old_fault_never_blocks(gates, page, after):
    page.write_text(f"{FAULTY}\n{CLEAN}")
    assert gates(Write(page, after)) == Verdict()


def test_write_repairs_only_the_new_text(gates, page):
    page.write_text(f"It isn't old.\n\n{CLEAN}")
    verdict = gates(Write(page, f"We aren't done.\n\nIt isn't old.\n\n{FIXABLE}"))
    assert verdict.repaired == Write(page, f"We are not done.\n\nIt isn't old.\n\n{FIXED}")
    assert 'line 5, "Don\'t" (contraction): now "Do not"' in verdict.context


@pytest.mark.parametrize(
    ("text", "change"),
    {
        "We'll stop.": """"We'll" (now "We will")""",
        "It won’t stop.": """(now "will not")""",
        "It is **really** slow.": '"really" (the marks are removed)',
        "Great question! The cache is warm.": "(removed)",
    }.items(),
)
def test_line_on_a_repair_has_the_whole_new_words(gates, page, text, change):
    assert change in gates(Write(page, text)).notice


def test_repair_keeps_the_byte_order_mark_and_the_line_ends(gates, page):
    assert gates(Write(page, "\ufeffDon’t stop.\r\n\r\nGo.")).repaired.text == "\ufeffDo not stop.\r\n\r\nGo."


def test_each_replacement_gets_its_own_repair(gates, page):
    page.write_text("One.\n\nIt isn't old.\n\nTwo.\n\nThree.\n")
    verdict = gates(edit(page, ("Three.", "We can't go, and we don't stay."), ("One.", "Don't go."), ("Two.", "Stay.")))
    assert [one.new for one in verdict.repaired.replacements] == [
        "We cannot go, and we do not stay.",
        "Do not go.",
        "Stay.",
    ]


def test_edit_is_judged_in_its_file(gates, page):
    page.write_text("```\nx\n```\n")
    assert gates(edit(page, ("x", "Don't; stop"))) == Verdict()


def test_fix_that_reaches_outside_the_new_text_is_not_applied(gates, page):
    page.write_text("Do stop.\n")
    assert "(contraction)" in gates(edit(page, (" stop", "n't stop"))).denial


def test_replacement_in_many_places_is_not_repaired(gates, page):
    page.write_text("X stop.\n\n```\nX\n```\n")
    assert "has 1 new error" in gates(edit(page, ("X", "Don't"), everywhere=True)).denial


@pytest.mark.parametrize("saved", ["\ufeffThe “a” key.\r\nThe end.\r\n", 'The "a" key. \rThe end.'])
def test_edit_matches_a_file_as_people_save_it(gates, page, saved):
    page.write_bytes(saved.encode())
    assert gates(edit(page, ('The "a" key.\nThe end.', FAULTY))).denial


def test_edit_that_the_tool_will_refuse_gets_no_opinion(gates, page):
    page.write_text(CLEAN)
    assert gates(edit(page, ("absent", FAULTY))) == Verdict()


def test_edit_with_no_old_text_makes_a_file(gates, page):
    assert gates(edit(page, ("", FAULTY))).denial


def test_file_that_is_not_text_is_a_failure_with_its_cause(gates, page):
    page.write_bytes(b"caf\xe9")
    with pytest.raises(PlainlyError, match="not UTF-8"):
        gates(Write(page, CLEAN))


def test_no_repair_where_the_host_or_the_settings_forbid_it(gates, page):
    assert "(contraction)" in gates(Write(page, FIXABLE), can_repair=False).denial
    gates.configure("gates.repair = false")
    assert "(contraction)" in gates(Write(page, FIXABLE), session="two").denial


@pytest.mark.parametrize(
    ("name", "action"),
    {
        "docs/a b.MD": "deny",
        "a.mdx": "deny",
        "a.rst": "deny",
        "a.txt": "warn",
        "a.html": "warn",
        "a.json": "off",
        "Makefile": "off",
        "requirements.txt": "off",
        "node_modules/a.md": "off",
        "CLAUDE.md": "off",
        "sub/AGENTS.md": "off",
        ".claude/commands/a.md": "off",
        "../outside.md": "warn",
        **dict.fromkeys(["../tmp/a.md", "../.cache/a.md", "../TODO.md", "../CLAUDE.md"], "off"),
        "a.ipynb": "off",  # The text is no notebook.
        **dict.fromkeys(["PLAN.md", "refactor-plan.md", "docs/plans/a.md", "docs/TODO.md", "to-do.txt"], "off"),
        **dict.fromkeys(["src/prompts/a.md", "app/system_prompt.txt", "prompt_templates/a.md", "tests/a.md"], "off"),
        **dict.fromkeys([".github/ISSUE_TEMPLATE/bug.md", "docs/pull_request_template.md"], "off"),
        **dict.fromkeys(["docs/recovery-plan.md", "docs/prompts.md", "docs/tasks.md", "planet.md"], "deny"),
        **dict.fromkeys(["prompts/README.md", "tests/README.md", "runbooks/rollback-plan.md"], "deny"),
    }.items(),
)
def test_default_action_by_file(gates, project, name, action):
    assert action_of(gates(Write(project / name, FAULTY))) == action


@pytest.mark.parametrize(
    ("name", "action"),
    {"a.md": "warn", "docs/a.txt": "deny", "docs/old/a.md": "off", "docs/CLAUDE.md": "off", "gen/a.md": "off"}.items(),
)
def test_action_by_glob(gates, project, name, action):
    gates.configure(
        'exclude = ["gen/"]\n[gates]\nwrite = "warn"\n[gates.write-paths]\n"docs/**" = "deny"\n"./docs/old/" = "off"\n'
    )
    assert action_of(gates(Write(project / name, FAULTY))) == action


def test_glob_brings_back_a_plan_and_a_file_that_git_ignores(gates, project):
    git("init")
    save({".gitignore": "local/\n"})
    pages = [project / "PLAN.md", project / "local/a.md"]
    assert [action_of(gates(Write(page, FAULTY))) for page in pages] == ["off", "off"]
    gates.configure('gates.write-paths."*.md" = "deny"')
    assert [action_of(gates(Write(page, FAULTY))) for page in pages] == ["deny", "deny"]


@pytest.mark.parametrize(
    ("own_settings", "action"), {"": "deny", 'gates.write = "warn"': "warn", 'gates.mode = "off"': "off"}.items()
)
def test_other_repository_has_its_own_settings(gates, tmp_path_factory, own_settings, action):
    gates.configure('rules.semicolon = "off"')
    git("init", other := tmp_path_factory.mktemp("other"))
    (other / "plainly.toml").write_text(own_settings)
    assert action_of(gates(Write(other / "new/a.md", FAULTY))) == action


def test_ignored_worktree_is_a_project_but_a_vendored_repository_and_the_home_are_not(gates, project, home):
    for folder in (".", "vendor/lib", home):
        git("init", folder)
    git("commit", "--allow-empty", "-m", "Start")
    save({".gitignore": ".worktrees/\n"})
    git("worktree", "add", ".worktrees/one")
    pages = [project / ".worktrees/one/a.md", project / "vendor/lib/a.md", home / "a.md"]
    assert [action_of(gates(Write(page, FAULTY))) for page in pages] == ["deny", "off", "warn"]


def test_note_on_comments_is_short_and_lists_only_errors(gates, project):
    passive = "# The file was deleted by the server.\n"
    assert gates(Write(project / "a.py", passive)) == Verdict()
    faults = "".join(f"# You might not; it has run {number} times, e.g. now.\nx = 1\n" for number in range(50))
    note = gates(Write(project / "a.py", passive + faults)).context
    assert "200 new errors in a.py" in note
    assert ("passive" in note, len(note) <= 600) == (False, True)


def test_cell_is_judged_against_the_cell_that_it_replaces(gates, project):
    (page := project / "a.ipynb").write_text(notebook(("markdown", FAULTY), ("code", "x")))
    assert gates(CellEdit(page, f"{FAULTY}\nMore.", "c0")) == Verdict()
    assert gates(CellEdit(page, "!pip install a; x = 'a # b; c'", "c1")) == Verdict()
    assert action_of(gates(CellEdit(page, f"# {OTHER_FAULTY}", "c1"))) == "warn"
    assert gates(CellEdit(page, OTHER_FAULTY, "c1", "markdown")).denial
    assert gates(CellEdit(page, FIXABLE, "", "markdown")).repaired.text == FIXED


def test_an_edit_of_the_json_of_a_notebook_gets_an_escaped_repair_or_the_line_in_the_file(gates, project):
    text = "\ufeff" + notebook(("markdown", f"{FAULTY}\nThe end.")).replace("{}", '{"a": NaN}')
    (page := project / "a.ipynb").write_text(text)
    repaired = gates(edit(page, ("The end.", 'The \\"caf\\u00e9\\" job doesn\\u0027t stop.'))).repaired
    assert repaired == edit(page, ("The end.", 'The \\"caf\\u00e9\\" job does not stop.'))
    assert 'has 1 new error:\n- line 10, ";"' in gates(edit(page, ("The end.", OTHER_FAULTY.strip()))).denial


@pytest.mark.parametrize("style", ["json", "literal"])
def test_an_api_description_is_found_by_its_text(gates, project, style):
    holder = HOLDERS[style]
    page = project / holder.name
    assert action_of(gates(Write(page, holder.write(FAULTY)))) == "warn"
    assert gates(Write(page, holder.write(FAULTY).replace("openapi", "other"))) == Verdict()
    assert gates(Write(page, holder.write(FAULTY) + "\n]")) == Verdict()
    page.write_text(holder.write("The end."))
    assert action_of(gates(edit(page, ("The end.", OTHER_FAULTY.strip())))) == "warn"


def test_command_that_adds_to_a_file_gets_a_repair_of_only_its_own_text(gates, project, page):
    page.write_text("It isn't old.\n")
    command = "cat >> a.md <<'EOF'\n\n{}EOF"
    assert gates(Shell(command.format(FIXABLE), project)).repaired.command == command.format(FIXED)
    assert 'line 3, ";"' in gates(Shell(command.format(FAULTY), project)).denial


def test_only_a_new_directive_is_shown(gates, page):
    page.write_text(old := "<!-- plainly-disable contraction -->\n")
    verdict = gates(
        Write(page, f"{old}<!-- plainly-disable-next-line semicolon -->\n{FAULTY}<!-- plainly-enable -->\n")
    )
    assert verdict == Verdict(notice="plainly: the agent added a directive to a.md that turns off semicolon.")


def test_link_to_agent_instructions_gets_no_check(gates, project):
    (project / "NOTES.md").symlink_to("AGENTS.md")
    assert gates(Write(project / "NOTES.md", FAULTY)) == Verdict()


def test_warn_changes_no_text(gates, project):
    verdict = gates(Write(project / "a.txt", FIXABLE))
    assert verdict.repaired is None
    assert "(contraction)" in verdict.context


def test_many_files_get_one_verdict(gates, project):
    patch = patch_of(adding("a.md", FAULTY), adding("b.md", CLEAN), adding("c.md", FIXABLE))
    denial = gates(Patch(patch, project)).denial
    assert [name for name in ("a.md", "b.md", "c.md") if f"{name} has 1 new error" in denial] == ["a.md", "c.md"]


def test_fault_that_moves_to_another_file_stays_old(gates, project):
    (project / "a.md").write_text(FAULTY)
    assert gates(Patch(patch_of("*** Delete File: a.md", adding("b.md", FAULTY)), project)) == Verdict()


def test_new_name_of_a_file_excuses_no_copy_of_its_fault(gates, project):
    (project / "a.md").write_text(f"{FAULTY}\nOld.\n")
    patch = patch_of("*** Update File: a.md\n*** Move to: b.md\n@@\n-Old.\n+New.", adding("c.md", FAULTY))
    denial = gates(Patch(patch, project)).denial
    assert ("b.md has" in denial, "c.md has 1 new error" in denial) == (False, True)


def test_feedback_on_many_errors_fits_the_limit_of_a_host(gates, page):
    denial = gates(Write(page, f"{FAULTY}\n" * 200)).denial
    assert "and 170 more of semicolon" in denial
    assert len(denial) <= 9_000


@pytest.mark.parametrize(
    ("name", "before", "action"),
    [
        ("gen/a.md", "", "off"),
        ("tests/fixtures/a.md", "", "off"),
        ("a.md", "Text.\n\n###### Auto generated by spf13/cobra on 2-Feb-2025\n", "off"),
        ("gen/own.md", "<!-- This file is generated. -->\n", "deny"),
        ("a.md", "* Do not edit generated files by hand.\n", "deny"),
    ],
)
def test_generated_files_and_test_data_get_no_check(gates, project, name, before, action):
    git("init")
    save({name: before, ".gitattributes": "gen/** linguist-generated\ngen/own.md -linguist-generated\n"})
    assert action_of(gates(Write(project / name, f"{before}\n{FAULTY}"))) == action
