"""Knows the pages of the generators that leave no notice in words."""

import re

_HEAD_CHARACTERS = 8000

_META = re.compile(r"<meta\s[^<>]*>", re.IGNORECASE)
_GENERATOR_NAME = re.compile(r"""\sname\s*=\s*["']?generator\b""", re.IGNORECASE)
# A person writes the page in an editor, and also the template that fills in this tag.
_EDITOR_OR_TEMPLATE = re.compile(
    r"dreamweaver|frontpage|tidy|bluefish|bbedit|composer|kompozer|amaya|notepad|editplus|\{[{%]|<%|\$\{", re.IGNORECASE
)
# A page must match each pattern of one entry.
_MARKDOWN_LAYOUTS = {
    "protoc-gen-doc": (r'\A\s*# .*\n<a name="top"></a>$', r"^## Table of Contents$"),
    "OpenAPI Generator, a model": (r"^\[\[Back to (?:Model list|top)\]\]\(",),
    "OpenAPI Generator, an API": (r"\A\s*# .*\n++(?:.+\n++)?All URIs are relative to \*",),
    "OpenAPI Generator, fields": (r"\A\s*# \S+\n++(?:.+\n++)?## Properties\n+\|? ?Name \| Type \| Description \| N",),
    "cobra": (r"\A\s*## [a-z]", r"^### Options\n\n```\n +-", r"^### SEE ALSO$"),
    "terraform-docs": (r"\A\s*## (?:Requirements|Providers|Inputs)$", r'^\| <a name="(?:input|requirement|output)_'),
    "TypeDoc": (r"^# (?:Class|Interface|Function|Variable|Type Alias|Enumeration): ", r"^(?:#### )?Defined in\b"),
}
_LAYOUTS = [[re.compile(pattern, re.MULTILINE) for pattern in layout] for layout in _MARKDOWN_LAYOUTS.values()]


def has_generator_layout(text: str, *, is_html: bool) -> bool:
    """`text` has no front matter."""
    if is_html:
        tags = filter(_GENERATOR_NAME.search, _META.findall(text[:_HEAD_CHARACTERS]))
        return any(not _EDITOR_OR_TEMPLATE.search(tag) for tag in tags)
    return any(all(pattern.search(text) for pattern in layout) for layout in _LAYOUTS)
