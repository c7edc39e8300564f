import pytest

from tests.meaning.test_documents import differences

LISTING = "----\nls\n----"


def said(page, old, new):
    assert old in page
    found = [one.comparison for one in differences(page, page.replace(old, new), "a.adoc")]
    return " ".join(str(remark) for one in found for remark in (*one.breaches, *one.to_review))


@pytest.mark.parametrize(
    ("page", "old", "new", "words"),
    [
        ("Press kbd:[Ctrl+C] now.", "+C", "+D", 'lost "kbd:[Ctrl+C]"'),
        ("Run {product} now.", "product", "tool", 'lost "{product}"'),
        ("See xref:a.adoc[the page].", "a.adoc", "b.adoc", 'link target "xref:a.adoc"'),
        ("See {url}/a[the page^].", "/a", "/b", 'link target "{url}/a"'),
        ("See <<a,the page>>.", "<a", "<b", 'link target "a"'),
        ("It runs.footnote:[For 3 days.]", "3", "4", "For 3 days."),
        ("== Pump\n\nIt runs.", "==", "===", "now it is a heading of level 3"),
        ("== The pump\n\nSee <<_the_pump>>.", "The", "A", "a link still points to it"),
        ("[#a]\n== The pump\n\nSee <<The pump>>.", "= The p", "= The P", "a link still points to it"),
        ("== The pump\n\nIt runs.", "The", "A", "has a new anchor"),
        ("* One.\n+\nIt runs.", "+", "", "out of a list item"),
        (f"* One.\n+\n{LISTING}", "+", "", "out of a list item"),
        ("* One.\n** Two.", "**", "*", "out of a list item"),
        (". One.\n. Two.", ". ", "* ", "no longer a numbered step"),
        ("* [*] One.", "[*]", "[ ]", "task box"),
        ("NOTE: It runs.", "NOTE", "TIP", '"NOTE:" to "TIP:"'),
        ("It runs. +\nIt stops.", " +", "", "hard line break"),
        ("Open the valve of `tank`.", "the valve of `tank`", "`tank`'s valve", "backticks that make no code"),
        ("[cols=2]\n|===\n|Pump\n|Valve\n|===", "Pump\n|Valve", "Valve\n|Pump", "column 2"),
    ],
)
def test_a_change(page, old, new, words):
    assert words in said(page, old, new)


@pytest.mark.parametrize(
    ("page", "old", "new"),
    [
        ("== Pump\n\nIt runs.", "== Pump", "Pump\n----"),
        ("[#a]\n== The pump\n\nSee <<a>>.", "The", "A"),
        (f".The pump\n{LISTING}", "The", "A"),
        ("* One.\n* Two.", "*", "-"),
        ("mode:: It runs.", ":: ", "::\n  "),
        ("[cols=2]\n|===\n|It runs. |Two\n|===", " |", "\n|"),
        (f"{LISTING}\n\nStop it. Open it.", "Stop it. ", ". Stop it.\n. "),
    ],
)
def test_no_change(page, old, new):
    assert said(page, old, new) == ""
