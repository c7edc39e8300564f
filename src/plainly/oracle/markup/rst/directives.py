"""What each directive of docutils, Sphinx and their common extensions holds."""

import re
from typing import Literal, NamedTuple

Content = Literal["text", "versioned text", "body", "table", "quote", "data"]
"""Text starts on the line of the directive. A body starts after the arguments, which are not prose."""

DIRECTIVE = re.compile(r"\.\.[ \t]+(?P<name>\w[\w.+:-]{0,80}?) ?::(?:\s+|$)")
OPTION = re.compile(r":[\w-]+:(?:\s|$)")

_NAMES: dict[Content, str] = {
    "text": "attention caution danger error hint important note tip warning seealso todo impl-detail centered",
    "versioned text": "versionadded versionchanged versionremoved deprecated deprecated-removed "
    "version-added version-changed version-removed version-deprecated",
    "table": "table list-table flat-table",
    "quote": "epigraph highlights pull-quote",
    "data": "raw include toctree index meta contents sectnum role default-role image unicode date autosummary "
    "productionlist tabularcolumns csv-table digraph graph uml plantuml mermaid tikz blockdiag seqdiag ditaa aafig "
    "plot ipython ipython3 jupyter-execute jupyter-input jupyter-output nbinput nboutput prompt terminal console "
    "highlight testsetup testcleanup testoutput bibliography datatemplate jinja sourcecode bokeh-plot altair-plot "
    "gnuplot wavedrom dot d2 kroki eval exec http:example redirect",
}
_CONTENT = {name: content for content, names in _NAMES.items() for name in names.split()}
# An extension can add any name, so the name itself has to say that the body is not prose.
_DATA_NAME = re.compile(
    r"(?<![a-z])code|code$|literal|math|doctest|graphviz|diagram|snippet|listing|json|yaml|toml|csv|output|shell|grammar"
)
_TYPE_FIELD = re.compile(r"(?:[rvy]|var|param|kw|yield)?type\b|meta\b|(?:code)?author|copyright|licen[cs]e", re.I)
_LONGEST_FIELD = 200


class Field(NamedTuple):
    length: int  # Of the marker, such as ":param path:".
    is_prose: bool


def content_of(directive: str) -> Content:
    name = directive.lower()
    return _CONTENT.get(name) or ("data" if _DATA_NAME.search(name) else "body")


def field_at(text: str) -> Field | None:
    marker = re.match(
        r":(?![\s:])((?:[^:`\\]|\\.|:[\w:]++`[^`]*+`|:(?![\s`]|$))++)(?<!\s):(?=\s|$)", text[:_LONGEST_FIELD]
    )
    return Field(marker.end(), not _TYPE_FIELD.match(marker[1])) if marker else None
