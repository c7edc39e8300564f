"""What each HTML element means for the text in it."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# The capitalized names are the components that documentation sites use for the same jobs.
CODE_BLOCKS = _names("pre script style textarea xmp listing CodeBlock Pre Script Style Mermaid SyntaxHighlighter")
CODE_WORDS = _names("code kbd output samp tt var q math svg rt Code InlineCode Kbd Math")
PICTURES = _names("img input embed")
INLINE = _names(
    "a abbr acronym b bdi bdo big cite data del dfn em font i ins label mark nobr picture ruby s small source "
    "span strike strong sub sup time u wbr"
)
# The label of a control is a name, as a heading is.
HEADINGS = _names("h1 h2 h3 h4 h5 h6 title button option")
BLOCKS = HEADINGS | _names(
    "summary dt legend "
    "address article aside audio base blockquote body canvas caption center col colgroup dd details dialog div "
    "dl fieldset figcaption figure footer form head header hgroup hr html iframe li link main menu meta nav noscript "
    "object ol optgroup p section select table tbody td template tfoot th thead tr ul video"
)
KNOWN = CODE_BLOCKS | CODE_WORDS | PICTURES | INLINE | BLOCKS | {"br"}
