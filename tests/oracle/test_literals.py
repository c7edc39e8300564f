import pytest

from plainly.oracle.literals import LITERAL, QUOTATION

LITERALS = (
    "https://a.b/c_(d);e?f=it's www.a.b/c example.com/a;b git@a.b:c/d.git data:text/plain;base64,YQ== me@a.org "
    "/etc/hosts ~/a ../a/b C:\\a\\b %APPDATA%\\a $HOME/a docs/may.md src/ simply.py may.example.com --dry-run -v "
    "--a=b DEBUG=1 text/html;charset=utf-8 snake_case a.b() std::might __init__ $PATH ${A:-b} &amp;"
)


@pytest.mark.parametrize("literal", LITERALS.split())
@pytest.mark.parametrize("frame", ["Use @.", "Use (@), then", "@; then"])
def test_a_literal_ends_before_the_punctuation_around_it(literal, frame):
    assert LITERAL.findall(frame.replace("@", literal)) == [literal]


@pytest.mark.parametrize(
    "text", ["and/or", "read/write/delete", "e.g., i.e. etc.", "a - b -- c", "$5.50", "R&D; a = b"]
)
def test_ordinary_text_is_no_literal(text):
    assert LITERAL.findall(text) == []


def test_an_inch_mark_opens_no_quotation():
    assert QUOTATION.findall('A 5" disk is "full" or a 3" one.') == ['"full"']
