"""The kinds of file that are not plain text, and that no format reads."""

import re
from fnmatch import translate
from functools import cache
from pathlib import PurePath

_DATA = ".json .jsonc .css .scss .less .svg .xml .typ .csv .tsv .lock"
# Pygments knows most markup and each common programming language, but not these.
_MARKUP = """.rnw .ltx .latex .sty .dtx .texi .texinfo .textile .wiki .mediawiki
    .creole .pod .rdoc .dita .ditamap .docbook .dbk .sgml .rtf .roff .nroff .troff .mdoc .djot .gmi .norg .srt .vtt
    .xliff .xlf .resx .strings .ftl .svx .astro .erb .ejs .j2 .jinja .jinja2 .njk .mustache .cshtml .razor
    .mmd .mermaid .puml .psd1 .snap .env .conf"""


def has_data_suffix(path: str) -> bool:
    return PurePath(path).suffix.lower() in _DATA.split()


def is_unsupported(path: str) -> bool:
    """For a name that implies no kind. In such a file, plain text rules would take code for prose."""
    name, known = PurePath(path), _known_names()
    is_known = name.suffix.lower() in _MARKUP.split() or known.match(name.name) or known.match(name.name.lower())
    return bool(is_known) and not _is_versioned_text(name)


def _is_versioned_text(name: PurePath) -> bool:
    """`NEWS-2.1` is not a manual page in section 1."""
    return name.suffix[1:].isdigit() and name.stem[-1:].isdigit() and name.stem[:1].isupper()


@cache
def _known_names() -> re.Pattern[str]:
    from pygments.lexers import get_all_lexers

    globs = {glob for _, _, own_globs, _ in get_all_lexers(plugins=False) for glob in own_globs}
    return re.compile("|".join(map(translate, sorted(globs))))
