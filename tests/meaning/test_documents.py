import pytest

from plainly.meaning.documents.comparison import compare_versions
from plainly.oracle.document import read_document
from plainly.settings.prose import Check

LOCK = "The lock expires after 30 minutes; the worker renews it."
LOG = "The proxy writes each request to the audit log."
KEY = "Rotate the signing key each year."
BADGE = "Visitors wear a yellow badge."


def page(*blocks):
    return "\n\n".join(blocks) + "\n"


def differences(old, new, path="a.md"):
    return compare_versions(*(read_document(text, path, None, Check()) for text in (old, new)))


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
        (3, 3, 'The rewrite changed "make test" to "make check", in code or markup.')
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
