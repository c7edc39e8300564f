from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plainly
from plainly.oracle.formats import format_of
from plainly.oracle.prose import ATOM
from tests.support.outlines import outline, places, prose
from tests.support.words import settings_of

EVERYWHERE = {"headings": True, "tables": True, "block-quotes": True}


def semicolons(text, **check):
    findings = plainly.lint(text, "a.adoc", select=["semicolon"], settings=settings_of(check=check))
    return [(finding.line, finding.column) for finding in findings]


@pytest.mark.parametrize(("name", "kind"), [("a.adoc", "asciidoc"), ("A.AD", "asciidoc"), ("key.asc", None)])
def test_suffixes(name, kind):
    assert getattr(format_of(name), "kind", None) == kind


@pytest.mark.parametrize(
    "text",
    [
        *(f"{fence}\na; b\n\nc; d\n{fence}" for fence in ("----", "......", "++++", "////", "```", ",===", ":===")),
        *(f"[{style}]\na; b" for style in ("source,c", "literal", "stem", "plantuml", "verse", "pass", '"source"')),
        *(f"[{style}]\n--\na; b\n\nc; d\n--" for style in ("source#id", "ditaa", "comment")),
        "[source]\n.Title\n// A comment\n\n* a; b",
        "[verse]\n____\na; b\n____",
        "-----\n----\na; b\n-----",
        "Run this:\n----\na; b",
        " a; b\nc; d",
        "* Item\n\n  a; b",
        "* Item\n\n  code\n* a; b",
        "* Item\n+\n  a; b",
        "term:: Text.\n\n  a; b",
        "====\n> ```\n> a; b\n> ```\n====",
        "// A comment\n= A; b\nAda One; Bob Two\n:key: a; b \\\n  c; d\nv1.0; first",
        "////\nA licence\n////\n= A; b\nAda One; Bob Two",
        "---\ntitle: a; b\n---\n= A; b",
        "Text.\n\n:key: a; b",
        "image::a.png[a; b]\ninclude::a.adoc[tags=a; b]\n\nifdef::a[a; b]\n\nifeval::[a; b]\nendif::[]",
        "Text\n// a; b\ngoes on.",
        "Use `a; b`, ``a; b``, +a; b+, ++a; b++, +++a; b+++, $$a; b$$, pass:q[a; b], `+a`; b+` and `a; `.",
        "See image:a.png[a; b], kbd:[a; b], stem:[a[1]; b], link:a[a; b,window=_blank] and <<a; b>>.",
        "See it.footnote:[a; b] Then xref:a[a[; b\\]] (((a; b))) [[a,a; b]] {set:a:b; c} &copy; now.",
        'It says "`a; b`" now.',
        "NAME\n----\npump - a; b",
        '[cols="1,l,m"]\n|===\n|One |a; b |c; d\n|===',
        '[cols="2*,l"]\n|===\n.2+|One |Two |a; b\n|Two |a; b\n2+|One |a; b\n|===',
        "|===\nl|a; b\na|\n----\na; b\n----\n// | a; b\n|===",
        "[format=csv]\n|===\na; b\n|===",
        "// plainly-disable-next-line semicolon\nStop; wait.",
        "Start.\n// plainly-disable-next-line semicolon\nStop; wait.",
        "////\nplainly-disable-file semicolon\n////\nStop; wait.",
        "// BEGIN GENERATED\nStop; wait.\n// END GENERATED",
    ],
)
def test_is_not_prose(text):
    assert semicolons(text, **EVERYWHERE) == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("= Title\n:key: value\n\nStop; wait.", (4, 5)),
        ("NOTE: Stop; wait.", (1, 11)),
        *((f"[{style}]\nStop; wait.", (2, 5)) for style in ("TIP", ".lead", "#id", 'role="_abstract"', "[id]")),
        ("[normal]\n Stop; wait.", (2, 6)),
        *((f"{fence}\nStop; wait.\n{fence}", (2, 5)) for fence in ("====", "****", "--")),
        ("[tabs]\n====\nOne::\n+\n--\nStop; wait.\n--\n====", (6, 5)),
        ("* One\n*** [x] Stop; wait.", (2, 13)),
        ("  .. Stop\n     here; wait.", (2, 10)),
        ("iv) Stop; wait.", (1, 9)),
        ("----\na <1>\n----\n<1> Stop; wait.", (4, 9)),
        ("term:: Stop; wait.", (1, 12)),
        ("term;;\n\n\tStop; wait.", (3, 6)),
        ("* One\n+\n----\na; b\n----\n+\nStop; wait.", (7, 5)),
        ("[source]\ninclude::a.c[]\n\nStop; wait.", (4, 5)),
        ("ifdef::a[]\nStop; wait.\nendif::[]\nGo on.", (2, 5)),
        ("Stop\n// why\nhere; wait.", (3, 5)),
        ("Title\n-----\nStop; wait.", (3, 5)),
        ("See xref:a.adoc[it] and <<a,stop>>; wait.", (1, 35)),
        ("Use C++ now; use C++ later.", (1, 12)),
        ("\ufeff----  \r\na; b\r\n----\t\r\n\r\nStop; wait.", (5, 5)),
    ],
)
def test_is_prose(text, place):
    assert semicolons(text) == [place]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        *(
            (title, "heading")
            for title in ("== One", "## One", "== One ==", "== One [[a]]", "One\n~~~", ".One", "One::")
        ),
        *((quote, "quote") for quote in ("____\nOne\n____", "[quote,Ada]\nOne", "> One", "____\n* One\n____")),
        *((f"|===\n{cell}\n|===", "table") for cell in ("|One", "2+^.>h| One", "a|* One", "a|\n!===\n!One\n!===")),
    ],
)
def test_roles(text, role):
    assert [place[:2] for place in places(text, "asciidoc")] == [("One", role)]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("A *b* _c_ **d**e __f__g #h# [.role]#i# *_j_*.", "A b c de fg h i j."),
        ("2 * 3 * 4 and \\*a*", "2 * 3 * 4 and *a*"),
        ("{name} at {url}/a[the site^], https://a.test/_b_/ and H~2~O", "§ at the site, § and H§O"),
        ('It`\'s "`on`".footnote:[Often.] ((Pump))', 'It\'s "on". §'),
        ("One +\nTwo + \nthree +\n +\nFour", "One\nTwo three\n\nFour"),
        ("One.\nIt runs\nifdef::a[]\nfast\nendif::[]\nnow.\nTwo.", "One. | Two."),
        ("[%hardbreaks]\nOne\nTwo", "One | Two"),
        (":hardbreaks-option:\n\nOne\nTwo\n\n:!hardbreaks-option:\nThree\nfour", "One | Two | Three four"),
    ],
)
def test_what_the_rules_see(text, seen):
    assert prose(text, "asciidoc") == seen


@pytest.mark.parametrize(
    "text",
    ["".join("=" * (4 + n) + "\n" for n in range(103)), "".join("*" * n + " a\n" for n in range(1, 103)), "> " * 103],
)
def test_the_nesting_has_a_limit(text):
    with pytest.raises(plainly.PlainlyError, match=r"a\.adoc:\d+: the nesting"):
        semicolons(text)


FRAGMENTS = [
    *[
        "word",
        "It's",
        "a.",
        "B;",
        "e\u0301",
        "https://a.b",
        "{a}",
        "xref:a",
        "<<a,",
        ">>",
        "::",
        " +",
        "NOTE: ",
        "&amp;",
    ],
    *"\xa0\x0c\\\"'()|#!=*_`[]+^~.",
    *[" ", " ", "\t", "\n", "\n", "\n\n", "\n* ", "\n> ", "\n+\n", "\n--\n", "\n====\n", "\n|===\n", "a|", "\n// a\n"],
    *["\nifdef::a[]\n", "\n[source]\n", "\n== ", "\n:a: ", "[[a]]", "[x] "],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_each_character_points_at_its_source(text):
    blocks = outline(text, "asciidoc").blocks
    assert all(first.span.end <= second.span.start for first, second in pairwise(blocks))
    for block in blocks:
        for index, character in enumerate(block.prose.text):
            span = block.prose.span(index, index + 1)
            assert block.span.contains(span)
            assert span.end - span.start > 1 or character in (" ", ATOM, span.of(text))
