import re

import pytest

from plainly.meaning.documents.comparison import compare_versions
from plainly.oracle.document import read_document
from plainly.settings import Settings
from plainly.settings.prose import Check

LOCK = "The lock expires after 30 minutes; the worker renews it."
LOG = "The proxy writes each request to the audit log."
KEY = "Rotate the signing key each year."
BADGE = "Visitors wear a yellow badge."


def page(*blocks):
    return "\n\n".join(blocks) + "\n"


def differences(old, new, path="a.md"):
    return compare_versions(*(read_document(text, path, None, Check()) for text in (old, new)), Settings())


def breaches(old, new, path="a.md"):
    found = differences(old, new, path)
    return [(one.old_line, one.new_line, str(breach)) for one in found for breach in one.comparison.breaches]


@pytest.mark.parametrize(
    "new",
    [
        page(LOCK.replace("; ", ";\n"), f"- {LOG}"),
        page(LOCK, f"* {LOG}"),
        "\ufeff" + page(LOCK, f"- {LOG}").replace("\n", "\r\n"),
    ],
)
def test_wraps_markers_and_line_ends_are_no_change(new):
    assert differences(page(LOCK, f"- {LOG}"), new) == []


def test_a_breach_has_its_line_in_each_version():
    new = page(LOG.replace(" to", "\nto"), LOCK.replace("30 minutes", "30 hours"))
    assert (3, 4, 'The rewrite lost "30 minutes".') in breaches(page(LOG, LOCK), new)


def test_a_paragraph_can_split_and_merge():
    whole, parts = page(LOG, LOCK, KEY), page(LOG, "The lock expires after 30 minutes.", "The worker renews it.", KEY)
    for old, new in ((whole, parts), (parts, whole)):
        assert [(one.new_line, one.comparison.breaches) for one in differences(old, new)] == [(3, [])]


def test_a_paragraph_can_become_a_list_that_keeps_its_order():
    old = page("Stop the pump, then close the valve.")
    assert breaches(old, page("1. Stop the pump.\n2. Close the valve.")) == []
    assert "turns that round" in breaches(old, page("1. Close the valve.\n2. Stop the pump."))[0][2]


def test_a_removed_and_an_added_paragraph_are_named():
    assert breaches(page(LOG, BADGE, KEY), page(LOG, KEY)) == [(3, None, f'The rewrite lost the passage "{BADGE}".')]
    assert breaches(page(LOG, KEY), page(LOG, BADGE, KEY)) == [(None, 3, f'The rewrite added the passage "{BADGE}".')]


def test_a_paragraph_that_comes_or_goes_next_to_a_rewritten_one_is_named():
    short, long = page(LOCK), page(LOCK.replace("; t", ". T"), BADGE)
    assert breaches(long, short) == [(3, None, f'The rewrite lost the passage "{BADGE}".')]
    assert breaches(short, long) == [(None, 3, f'The rewrite added the passage "{BADGE}".')]


def test_a_moved_paragraph_is_for_review():
    (moved,) = differences(page(LOCK, LOG, KEY), page(LOG, KEY, LOCK))
    assert (moved.old_line, moved.new_line, moved.comparison.breaches) == (1, 5, [])
    assert moved.comparison.to_review == [f'"{LOCK}" stands in another place now.']


def test_a_paragraph_that_moved_and_changed_is_compared_with_its_source():
    old, split = page(LOCK, LOG, KEY), LOCK.replace("; t", ". T")
    (moved,) = differences(old, page(LOG, KEY, split))
    assert (moved.comparison.breaches, len(moved.comparison.to_review)) == ([], 1)
    assert (1, 5, 'The rewrite lost "30 minutes".') in breaches(old, page(LOG, KEY, split.replace("30", "20")))


def test_a_moved_step_is_a_breach():
    old, new = "1. Stop the pump.\n2. Close the valve.\n", "1. Close the valve.\n2. Stop the pump.\n"
    assert [message.partition(' "')[0] for *_, message in breaches(old, new)] == ["The rewrite moved the step"]


def test_a_code_block_is_exact():
    old = page(LOG, "```sh\nmake\n  make test\n```")
    assert breaches(old, old.replace("test", "check")) == [
        (5, 5, 'The rewrite changed "make test" to "make check", in code or markup.')
    ]
    assert "the spaces in" in breaches(old, old.replace("  make", "make"))[0][2]


def test_a_comment_can_change_but_the_code_cannot():
    old = f"# {LOCK}\nlimit = 5\n"
    assert breaches(old, "# The lock expires after 30 minutes.\n# The worker renews it.\nlimit = 5\n", "a.py") == []
    assert '"limit = 5" to "limit = 6"' in breaches(old, old.replace("5", "6"), "a.py")[0][2]


def test_a_table_cell_is_a_passage():
    old = "| Key | Use |\n|---|---|\n| `ttl` | It is read by the worker after 5 s. |\n"
    assert breaches(old, old.replace("It is read by the worker", "The worker reads it")) == []
    assert breaches(old, old.replace("|---|---|", "| --- | ------ |")) == []
    assert (3, 3, 'The rewrite lost "5 s".') in breaches(old, old.replace("5", "6"))


def test_changed_prose_has_a_pair_for_a_judge():
    old = page(LOG, LOCK, KEY, "```\nmake\n```")
    prose, code = differences(old, old.replace("renews", "does not renew").replace("make", "made"))
    assert (prose.pair.original, prose.pair.before, prose.pair.after[: len(KEY)]) == (LOCK, LOG, KEY)
    assert prose.pair.questions == tuple(map(str, prose.comparison.grammar)) != ()
    assert code.pair is None


def test_each_cell_of_a_row_has_its_own_id():
    old = "| a | b |\n|---|---|\n| It is read by the job. | It is kept by the job. |\n"
    new = old.replace("It is read by the job", "The job reads it").replace("It is kept by the job", "The job keeps it")
    assert len({one.pair.id for one in differences(old, new)}) == 2


def kinds(old, new, path="a.md"):
    return [breach.kind for one in differences(old, new, path) for breach in one.comparison.breaches]


def notes(old, new, path="a.md"):
    return [note for one in differences(old, new, path) for note in one.comparison.to_review]


WARNING = "Do not restart the node; it holds the lock."
SPLIT = "Do not restart the node. It holds the lock."
WRONG = "Restart the node. It holds the lock."


@pytest.mark.parametrize("others", [WARNING, SPLIT, SPLIT.replace(". ", ".\n\n")])
@pytest.mark.parametrize(("count", "place"), [(2, 0), (2, 1), (60, 0), (60, 41), (60, 59)])
def test_each_of_several_equal_paragraphs_has_its_own_check(count, place, others):
    old, new = page(*[WARNING] * count), page(*[others] * place, WRONG, *[others] * (count - place - 1))
    line = new[: new.index(WRONG)].count("\n") + 1
    assert {found[:2] for found in breaches(old, new)} == {(2 * place + 1, line)}


def test_changes_among_equal_steps_are_no_moves():
    old = page(*[f"1. {WARNING}"] * 80)
    new = page(*(f"1. {WARNING if number % 7 else SPLIT}" for number in range(80)))
    assert (breaches(old, new), notes(old, new), len(differences(old, new))) == ([], [], 12)


def test_a_long_run_of_changes_stays_aligned_after_an_insertion():
    old = [f"Job {number} waits for the lock; the worker renews it." for number in range(60)]
    new = [text.replace("; t", ". T") for text in old]
    found = differences(page(*old), page(*new[:5], *[BADGE] * 30, *new[5:]))
    assert [breach.kind for one in found for breach in one.comparison.breaches] == ["added"] * 30


def test_rewritten_paragraphs_find_their_sources_in_any_order():
    old = [LOCK, WARNING, "Keys expire each year; the vault rotates them.", "Badges are yellow; visitors wear them."]
    new = [re.sub(r"; (\w)", lambda match: f". {match[1].upper()}", text) for text in reversed(old)]
    assert breaches(page(*old), page(*new)) == []
    assert notes(page(*old), page(*new))


TABLE = "| Plan | Backups | Audit |\n|---|---|---|\n| Free | no | yes |\n| Team | yes | no |\n"
STEPS = "1. Stop the pump.\n   - Wear gloves.\n\n   The lamp goes out.\n2. Close the valve.\n"
TASKS = "- [ ] Stop the pump.\n- [x] Close the valve.\n"
TITLES = "Pumps\n=====\n\nValves\n------\n\nSeals\n-----\n\n.. note:: Wear gloves.\n"
FRONT = f"---\ntitle: Keys\ndraft: true\n---\n\n{KEY}\n"
LINKS = "Read [the guide][guide].\n\n[guide]: https://example.com/a\n"


@pytest.mark.parametrize(
    ("path", "old", "before", "after", "kind"),
    [
        ("a.md", page("## Keys", KEY), "##", "###", "structure"),
        ("a.md", page("## Keys", KEY), "## ", "", "structure"),
        ("a.md", page("Keys\n====", KEY), "=", "-", "structure"),
        ("a.rst", TITLES, "Seals\n-----", "Seals\n=====", "structure"),
        ("a.md", page(LOG, KEY), KEY, f"> {KEY}", "structure"),
        ("a.md", page(f"> {KEY}"), ">", "> >", "structure"),
        ("a.rst", page(LOG, KEY), KEY, f"   {KEY}", "structure"),
        ("a.md", STEPS, "   - Wear", "- Wear", "structure"),
        ("a.md", STEPS, "   The lamp goes out.\n", "The lamp goes out.\n\n", "structure"),
        ("a.md", STEPS, "2.", "-", "structure"),
        ("a.rst", "- Stop the pump.\n\n  - Wear gloves.\n", "  - ", "- ", "structure"),
        ("a.md", TASKS, "[ ]", "[x]", "structure"),
        ("a.md", TASKS, "[ ] ", "", "structure"),
        ("a.md", "| a | b | c |\n|-|-|-|\n| Free | yes | |\n", "| yes | |", "| | yes |", "structure"),
        ("a.md", TABLE, "| Backups | Audit |", "| Audit | Backups |", "structure"),
        ("a.md", TABLE, "Free | no", "Free | yes", "label"),
        ("a.md", FRONT, "true", "false", "code"),
        ("a.md", LINKS, "com/a", "com/b", "code"),
        ("a.md", LINKS, "[guide]:", "[manual]:", "code"),
        ("a.md", LINKS, "][guide]", "][manual]", "link"),
        ("a.md", f"> [!WARNING]\n> {KEY}\n", "WARNING", "NOTE", "code"),
        ("a.md", f"> [!WARNING]\n> {KEY}\n", "]\n> ", "] ", "markup"),
        ("a.md", f"!!! warning\n\n    {KEY}\n", "warning", "note", "code"),
        ("a.md", f"!!! warning\n\n    {KEY}\n", "    ", "", "structure"),
        ("a.mdx", f":::warning\n\n{KEY}\n\n:::\n", "warning", "tip", "code"),
        ("a.rst", TITLES, "note", "warning", "code"),
        ("a.rst", TITLES, ":: Wear", "::\n\nWear", "structure"),
        ("a.rst", f".. _pumps:\n\n{TITLES}", "_pumps", "_pump", "code"),
        ("a.md", page(f"{LOG}  \n{KEY}"), "  \n", "\n", "markup"),
        ("a.py", f"# WARNING: {KEY}\n", "WARNING", "NOTE", "code"),
        ("a.py", f"if on:\n    go()\n    # {KEY}\n    stop()\n", "    stop", "stop", "code"),
        ("a.c", f"// {LOG}\n}}\n// {KEY}\n", "}\n", "\n", "code"),
    ],
)
def test_a_change_of_structure_is_a_breach(path, old, before, after, kind):
    assert kind in kinds(old, old.replace(before, after), path)


def test_a_cell_or_a_heading_with_all_new_words_keeps_its_counterpart():
    (cell,) = differences(TABLE, TABLE.replace("Free | no", "Free | yes"))
    assert (cell.pair.original, cell.pair.candidate) == ("no", "yes")
    heading, _ = differences(page("## Setup", LOCK), page("## Workers", LOCK.replace("; t", ". T")))
    assert (heading.pair.original, heading.pair.candidate) == ("Setup", "Workers")


def test_a_cell_belongs_to_its_row():
    assert kinds(TABLE, TABLE.replace("Free | no | yes", "Free | yes | no"))
    assert kinds(TABLE, TABLE.replace("Free", "x").replace("Team", "Free").replace("x", "Team"))
    head, rule, free, team = TABLE.splitlines(keepends=True)
    assert (kinds(TABLE, head + rule + team + free), len(notes(TABLE, head + rule + team + free))) == ([], 1)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.md", page("# Keys", KEY), page("Keys\n====", KEY)),
        ("a.md", STEPS, STEPS.replace("   ", "    ").replace(". ", ".  ").replace("2.", "1.")),
        ("a.md", STEPS, STEPS.replace("   ", "\t")),
        ("a.md", TASKS, TASKS.replace("-", "*").replace("x", "X")),
        ("a.md", TABLE, TABLE.replace("\n| ", "\n").replace(" |\n", "\n")),
        ("a.md", STEPS + FRONT, (STEPS + FRONT).replace("\n", "\r")),
        ("a.md", page(f"{LOG}  \n{KEY}"), page(f"{LOG}   \n{KEY}")),
        ("a.rst", TITLES, TITLES.replace("-----", "~~~~~~~").replace("~-", "~")),
        ("a.rst", TITLES, TITLES.replace(":: ", "::\n\n   ")),
    ],
)
def test_another_spelling_of_the_same_structure_is_no_change(path, old, new):
    assert differences(old, new, path) == []


def test_a_paragraph_in_an_alert_can_become_a_list():
    old = "> [!NOTE]\n> Stop the pump, then close the valve.\n"
    assert breaches(old, "> [!NOTE]\n> 1. Stop the pump.\n> 2. Close the valve.\n") == []


@pytest.mark.parametrize(
    ("path", "heading", "link"),
    [
        ("a.md", "## {}", "See [below](#{slug})."),
        ("a.md", "## {}", "See [below](a.md#{slug})."),
        ("a.md", "## {}", "See [below][b].\n\n[b]: #{slug}"),
        ("a.mdx", "## {}", 'See <a href="#{slug}">below</a>.'),
        ("a.rst", "{}\n" + "=" * 30, "See `{title}`_."),
    ],
)
def test_a_link_must_follow_a_renamed_heading(path, heading, link):
    def version(title, target):
        return page(link.format(title=target, slug=target.lower().replace(" ", "-")), heading.format(title), KEY)

    was, now = "Rotating the keys", "Rotate the keys"
    assert kinds(version(was, was), version(now, was), path) == ["link"]
    assert kinds(version(was, was), version(now, now), path) == []
    assert kinds(version(was, was), version(was, now), path) != []


@pytest.mark.parametrize(
    ("path", "old"),
    [
        ("a.md", page("See [below](#rotating-keys).", "## Rotating keys {#rotating-keys}")),
        ("a.md", page("See [below](#rotating-keys).", '<a id="rotating-keys"></a>', "## Rotating keys")),
        ("a.rst", page("See :ref:`keys`.", ".. _keys:", "Rotating keys\n=============")),
        ("a.html", "<h2>Rotating keys</h2>"),
    ],
)
def test_a_heading_with_its_own_anchor_can_change(path, old):
    (renamed,) = differences(old, old.replace("Rotating", "Rotate"), path)
    assert (renamed.comparison.breaches, renamed.comparison.to_review) == ([], [])


def test_a_renamed_heading_with_no_link_in_the_page_is_for_review():
    old = page("See [the guide](other.md#rotating-keys).", "## Rotating keys")
    new = old.replace("Rotating", "Rotate")
    assert breaches(old, new) == []
    assert notes(old, new) == ['The heading "Rotating keys" has a new anchor, so a link from another page can break.']
    assert notes(old, old.replace("Rotating keys", "Rotating Keys")) == []


def test_the_findings_of_the_old_version_license_a_change():
    old = page("**Don't panic.** The worker renews the lock.")
    assert breaches(old, old.replace("Don't", "Do not")) == []


def test_spaces_at_the_end_of_a_line_of_code_are_for_review():
    old = page("```sh\nmake \\\n  test\n```")
    assert (kinds(old, old.replace("test", "test ")), len(notes(old, old.replace("test", "test ")))) == ([], 1)
    assert kinds(old, old.replace("\\", "\\ ")) == ["code"]


@pytest.mark.parametrize("after", ["## Build", "> It is free.", "| Tool | Use |\n|---|---|\n| Git | Source |"])
@pytest.mark.parametrize("items", ["- Git\n- Make", "1. Git\n2. Make"])
def test_a_new_list_does_not_take_in_the_block_below_it(items, after):
    sentence, listed = page("You need Git and Make.", after), page("You need:", items, after)
    assert breaches(sentence, listed) == breaches(listed, sentence) == []


@pytest.mark.parametrize(
    ("body", "line", "change"),
    [
        ("make\nmake tests\nmake docs", 7, 'changed "make test" to "make tests"'),
        ("make\nmake docs", 7, 'lost "make test"'),
        ("make\nmake test\nmake lint\nmake docs", 8, 'added "make lint"'),
    ],
)
def test_a_change_in_code_has_its_own_line(body, line, change):
    old, new = (page("Build\n=====", f"\n```sh\n{code}\n```") for code in ("make\nmake test\nmake docs", body))
    for saved in (old, old.replace("sh\n", "sh \n")):
        assert breaches(saved, new) == [(line, line, f"The rewrite {change}, in code or markup.")]
