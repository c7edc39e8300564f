"""The page of `rewrite --report`, in a real browser."""

import pytest

from tests.support.browser import chromium
from tests.support.command import plainly
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.scripted_api import ScriptedApi

MARKUP = '`<img src=x onerror="document.title=1"></div><script>document.title=1</script>&amp; {{ 1 + 1 }}`'
RUNBOOK = f"""\
# Locks

The worker doesn't wait.

The tag {MARKUP} is old; the worker renews it.

Two jobs may not overlap.

The lock expires after 30 minutes; the address is https://example.com/{"long" * 60}.
"""
ODD_NAME = "<b>notes & 'more'.md"


def careless(request):
    """It changes a number, which the guard refuses."""
    answers = {key: split_semicolons(text) for key, text in passages_in(request.user).items()}
    return tagged({key: text.replace("may", "must").replace("30", "60") for key, text in answers.items()})


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("browser")) as started:
        yield started


@pytest.fixture
def open_report(browser, project):
    def open_report(files, **options):
        for name, text in files.items():
            (project / name).write_text(text)
        with ScriptedApi(careless) as api:
            writer = ["--writer", "openai", "--writer-url", api.openai_url, "--model", "scripted"]
            plainly("rewrite", *writer, "--max-attempts", 2, "--report", "report.html", *files)
        page = browser.new_page(**options)
        page.goto((project / "report.html").as_uri())
        return page

    return open_report


def test_the_page_shows_each_change_what_to_review_and_what_is_left(open_report):
    page = open_report({"runbook.md": RUNBOOK})
    first = page.locator("article").first
    before, after = first.locator(".before"), first.locator(".after")
    assert (before.locator("del").inner_text(), after.locator("ins").inner_text()) == ("doesn't", "does not")
    assert before.bounding_box()["y"] == after.bounding_box()["y"]
    assert page.locator(".figures b").all_inner_texts() == ["4 → 1", "0 → 0", "3", "1", "1", "2"]

    page.get_by_role("link", name="to review").click()
    assert "must" in page.locator(":target .note").first.inner_text()
    page.get_by_role("link", name="left for a person").click()
    assert "30 minutes" in page.locator(":target").inner_text()
    page.get_by_role("link", name="with no review").click()
    assert "no usable verdict" in page.locator(":target").inner_text()

    reason = page.locator(".refusal li", has_text="30 minutes").first
    assert not reason.is_visible()
    page.get_by_text("Refusals (2)").click()
    assert reason.is_visible()


def test_the_text_of_the_user_stays_text_and_the_page_loads_nothing(open_report):
    page = open_report({"runbook.md": RUNBOOK, ODD_NAME: "It isn't \u202eodd\x1b.\r\nIt ends.\r\n"})
    assert page.locator(".after", has_text=MARKUP).count() == 1
    assert page.locator("img, script, link, h2 b, nav b, [href]:not([href^='#'])").count() == 0
    assert page.title() == "plainly rewrite report"
    page.get_by_role("link", name=ODD_NAME).click()
    assert page.locator(":target h2").inner_text() == ODD_NAME
    assert page.locator(":target .after").inner_text() == "It is not \ufffdodd\ufffd. It ends."


def test_on_a_phone_the_sides_stack_and_nothing_overflows(open_report):
    page = open_report({"runbook.md": RUNBOOK}, viewport={"width": 360, "height": 700}, color_scheme="dark")
    for summary in page.locator("summary").all():
        summary.click()
    assert page.locator(".before").first.bounding_box()["y"] < page.locator(".after").first.bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_clean_run_says_so(open_report):
    assert "Nothing to change" in open_report({"a.md": "It works.\n"}).inner_text("body")
