import pytest

import plainly
from plainly.settings import Settings
from plainly.settings.prose import Check


def semicolons(text, **check):
    findings = plainly.lint(text, "a.rst", select=["semicolon"], settings=Settings(check=Check(**check)))
    return [(finding.line, finding.column) for finding in findings]


@pytest.mark.parametrize(
    "text",
    [
        "Run it::\n\n    a; b\n",
        "- Run it::\n\n    a; b\n",
        ".. note:: Run it::\n\n      a; b\n",
        ".. code-block:: c\n   :caption: a; b\n\n   a; b\n",
        ".. math::\n\n   a; b\n",
        ".. raw:: html\n\n   a; b\n",
        ".. c:function:: int f(a; b)\n",
        ".. |a| replace:: a; b\n",
        ".. a comment; b\n   more; c\n",
        ":Author: a; b\n\nText.\n",
        "Use ``a; b``, :code:`a; b` and `it <http://a.test/a;b>`_.\n",
        ".. plainly-disable-next-line semicolon\n\nStop; wait.\n",
    ],
)
def test_is_not_prose(text):
    assert semicolons(text) == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("#. Stop\n   here; wait.\n", (2, 8)),
        (".. versionadded:: 1.2 Stop; wait.\n", (1, 27)),
        (".. py:function:: f(a)\n\n   :param a: Stop; wait.\n", (3, 18)),
        (".. tab:: A; b\n   :sync: a\n\n   Stop; wait.\n", (4, 8)),
        (".. note::\n   Stop; wait.\n", (2, 8)),
        (".. [1] Stop; wait.\n", (1, 12)),
        ("-a FILE  Stop; wait.\n", (1, 14)),
        ("\ufeffText::\r\n\r\n\ta; b\r\n\r\nStop; wait.", (5, 5)),
    ],
)
def test_is_prose(text, place):
    assert semicolons(text) == [place]


@pytest.mark.parametrize(
    ("text", "option", "place"),
    [
        ("=====\nA; b\n=====\n", "headings", (2, 2)),
        ("Text.\n\n    A; b\n", "block_quotes", (3, 6)),
        ("+------+\n| A; b |\n+------+\n", "tables", (2, 4)),
        ("==  ====\nx   A; b\n==  ====\n", "tables", (2, 6)),
        (".. list-table::\n\n   * - A; b\n", "tables", (3, 9)),
    ],
)
def test_is_prose_only_with_an_option(text, option, place):
    assert semicolons(text) == []
    assert semicolons(text, **{option: True}) == [place]


def test_deep_nesting_gets_a_clear_error():
    with pytest.raises(plainly.PlainlyError, match=r"nesting .* over the limit"):
        semicolons("- " * 500 + "a")
