"""A writer answers with the habits of Markdown. The result is right AsciiDoc, or the answer is refused."""

import pytest

import plainly

OLD = "Do this: stop the pump; open the valve."
NEW = "Stop the pump. Open the valve."
STEPS = "Do this:\n\n1. Stop the pump.\n2. Open the valve."
OWN_STEPS = "Do this:\n\n. Stop the pump.\n. Open the valve."


class Writer:
    def __init__(self, answer):
        self.answer = answer

    def write(self, request):
        return plainly.Answer(f'<rewrite id="p1">{self.answer}</rewrite>')


def rewritten(text, answer):
    return plainly.rewrite(text, "a.adoc", writer=Writer(answer), max_attempts=1)


@pytest.mark.parametrize(
    ("page", "answer", "source"),
    [
        ("@", STEPS, OWN_STEPS),
        ("====\n@\n====", "Do this:\n1) Stop the pump.\n2) Open the valve.", OWN_STEPS),
        ("@\n\n----\nls\n----", OWN_STEPS, OWN_STEPS),
        ("@", "Do this:\n+ Stop the pump.\n+ Open the valve.", OWN_STEPS.replace("\n.", "\n*")),
        ("NOTE: @", f"NOTE: {NEW}", NEW),
        ("* [x] @", f"- [x] {NEW}", NEW),
        (". @\n+\n----\nls\n----", f"1. {NEW}", NEW),
        ("It is on.\nIt is fast.\n\n@", NEW, "Stop the pump.\nOpen the valve."),
    ],
)
def test_an_answer_takes_the_form_of_the_page(page, answer, source):
    assert rewritten(page.replace("@", OLD), answer).text == page.replace("@", source)


@pytest.mark.parametrize("gap", [" +\n", " +\n +\n", "\n// why\n"])
def test_hard_breaks_and_comments_keep_their_lines(gap):
    page = f"Stop the pump; wait.{gap}Open the valve."
    assert rewritten(page, page.replace(";", " and")).text == page.replace(";", " and")
    assert rewritten(page, "Stop the pump and wait. Open the valve.").refused


@pytest.mark.parametrize(
    ("page", "answer"),
    [
        *((f"{OLD}\n{below}", STEPS) for below in ("\n. Wait.", "\n* Wait.", "\n  ls", "\ninclude::a.adoc[]")),
        (f"{OLD}\n[source]\n----\nls\n----", STEPS),
        *((above + OLD, "Stop the pump.\n\nOpen the valve.") for above in ("NOTE: ", "[TIP]\n", "* ", "* One\n+\n")),
        (f". {OLD}\n+\n----\nls\n----", STEPS),
        (OLD, "Do this:\n- Stop the pump.\n  - Open the valve."),
        (OLD, "Stop the pump.\n\n2. Open the valve."),
        (OLD, "Stop the pump:: Open the valve."),
        (OLD, "Stop the pump. +\nOpen the valve."),
        ("Stop the pump; open the valve of `tank`.", "Stop the pump. Open `tank`'s valve."),
        ("Stop the pump; open `+{tank}+`.", "Stop the pump. Open `{tank}`."),
        ("The job uses C++; it builds that code.", "The job uses C++. It builds that C++ code."),
        ("Stop the pump; open tank_one.", "Stop the pump. Open tank\\_one."),
        ("Stop the pump; read _Valve Guide_.", "Stop the pump. Read *Valve Guide*."),
        ("Stop the pump; open https://a.test[the valve].", "Stop the pump. Open [the valve](https://a.test)."),
        ("Stop the pump; open xref:a.adoc[the valve].", "Stop the pump. Open xref:b.adoc[the valve]."),
    ],
)
def test_an_answer_that_would_show_wrong_is_refused(page, answer):
    assert [refusal.text for refusal in rewritten(page, answer).refused] == [answer]
