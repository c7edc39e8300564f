import pytest

from tests.support.outlines import directives, places, prose


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<p>One<p>Two<ul><li>Three<li>Four</ul>Five", "One | Two | Three | Four | Five"),
        ("<P CLASS=a>O<B>n</B>e\n   <a href=/a?b=c;d>two</a><BR>Three</P>", "One two\nThree"),
        ("<?xml v='1'?><!DOCTYPE html><title>A; b</title><h1>C; <i>d</i></h1>Text.", "Text."),
        ("<table><tr><td>A;<td><p>B;</table><blockquote><p>C;</blockquote><p>Text.", "Text."),
        ("<script>a = '<p>b;</p>';</script><STYLE>c;</STYLE ><textarea>d;</textarea>Text.", "Text."),
        ("<p>Use <code>a; <b>b</b></code>, <q>it's</q> and <svg><text>c;</text></svg>.", "Use §, § and §."),
        ('<p title="a > b; it\'s" data-a=\'"\'>Text.<input value="c;"></p>', "Text.§"),
        ('<p class="a"b" id=it\'s>Text.</p>', "Text."),
        ("<p>One <!-- it's; <p> --> two.</p>", "One two."),
        ("<p>If a < b & c > d; stop.</p>", "If a < b & c > d; stop."),
        ("<p>It&apos;s &ldquo;a&rdquo; soft&shy;ware &amp;amp; *b* `c`.</p>", 'It\'s "a" software § *b* `c`.'),
        ('{% if a > b %}<p {% if c > d %}id="e"{% endif %}>Hello {{ a; }}.</p>{% endif %}', "Hello §."),
        ('<a href="{{ url("a > b") }}">One</a> <?php a; ?> <%= b; %> <% c; %>two', "One § § two"),
        ("---\ntitle: a; b\n---\n<p>Text.</p>", "Text."),
        ("<my-card>One</my-card><my-card>Two <my-tip>three</my-tip></my-card>", "One | Two three"),
        ("<button>One</button><select><option>Two<option>Three</select>", ""),
        ("<p>Text.</p><script>never closed;", "Text."),
        ("<p>Text.</p><!-- never closed;", "Text."),
    ],
)
def test_prose(text, expected):
    assert prose(text, "html") == expected


def test_roles_and_places():
    text = "<h2>A</h2>\n  <p><b>B</b> c\n  </p>\n<ol><li>D</ol><table><td>E</table><blockquote>F</blockquote>"
    assert places(text, "html") == [
        ("A", "heading", "lines", ""),
        ("<b>B</b> c", "paragraph", "lines", "  "),
        ("D", "item", "lines", ""),
        ("E", "table", "lines", ""),
        ("F", "quote", "lines", ""),
    ]


def test_a_directive_is_outside_the_passage_below_it():
    text = "<p>\n<!-- plainly-disable semicolon -->\nOne; two.</p>"
    assert directives(text, "html") == [("plainly-disable", "semicolon")]
    assert places(text, "html") == [("One; two.", "paragraph", "lines", "")]
