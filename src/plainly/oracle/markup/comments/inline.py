"""The inline markup of comments, in the form that `paragraph_of` takes.

People mix Markdown, reStructuredText, Javadoc, Doxygen and XML in any language, so one pattern knows them all.
"""

import re

from plainly.oracle.markup.rst.inline import LITERAL, ROLE

BLOCK_TAG = (
    r"</?(?:p|br|hr|div|ul|ol|li|dl|dt|dd|blockquote|summary|remarks|returns|param|typeparam|exception|value|example"
    r"|para|list|listheader|item|term|description|inheritdoc|seealso|permission|include|note)(?:\s[^<>]*+)?/?>"
)
ARGUMENTS = r"\((?:[^()]|\([^()]*+\)){0,200}+\)"

MARKUP = re.compile(
    "|".join(
        [
            rf"(?P<atom1>{LITERAL}|{ROLE}|`[^`]*+`_{{0,2}}(?!\w\w)|``?[^`'\s][^`']{{0,80}}''?)",
            r"(?P<atom2>\{@\w(?:[^{}]|\{[^{}]*+\})*+\}|\$?\{\{?[^{}]{0,200}+\}\}?|\[\[[^\[\]]++\]\])",
            r"(?P<atom3><(?:code|c|tt|kbd|var|samp|pre)>(?:[^<]|<(?!/?(?:code|c|tt|kbd|var|samp|pre)>))*+</\w+>)",
            rf"(?P<stop1>{BLOCK_TAG})",
            r"(?P<atom4><\w+(?:\s[^<>]*+)?/>)",
            r"(?P<hidden1></?(?:a|b|i|u|em|strong|span|sub|sup|see|cite|dfn)(?:\s[^<>]*+)?>)",
            r"(?P<atom5>(?<![\w.:])[\w.:]*+<[^\s<>][^<>]{0,80}+(?<!\s)>+)",
            r"(?P<entity1>&(?:[a-zA-Z]{2,10}|#\d{1,6}|#x[0-9a-fA-F]{1,5});)",
            r"(?<![\w\]])\[(?P<link1>[^\[\]]++)\](?:\([^\s()]*+\)|\[[^\[\]]*+\])",
            r"(?P<atom6>(?<!\w)[\\@](?:[acp]|ref)\s+[^\s,;]*[^\s,;.]|\\f\$[^$]*+\$|(?<![\w\\])[@\\$%]\w++)",
            # A call or a subscript, but not the plural in "file(s)".
            rf"(?P<atom7>(?<![\w.])\w++(?:(?:\.|::|->)\w++)*+(?:(?!\(e?s\)){ARGUMENTS}|\[[^\[\]]{{0,80}}+\])++)",
            r"(?P<atom8>(?<![\w.])\w++(?:\.\w++)*+(?:(?:::|->|#)~?\w++(?:\.\w++)*+)++)",
            r"(?P<atom9>(?<![\w'])'(?:[^\s']{1,60}|[^'\w]{1,3}|[^']{0,40}[;=(){}][^']{0,40}(?<!\s))'(?!\w))",
            r"(?P<atom10>(?<![\w+])\+[\w.:?!]++\+(?!\w)|\(;\)|(?<!\S);-?\))",
            r"(?<![\w*])\*\*(?P<bold1>[^\W_][^*]*+)(?<![\s,])\*\*(?![\w*])",
            # In a comment, stars around a word mostly mark the name of a parameter.
            r"(?<![\w*])\*(?P<other1>[^\W_][^*]*+)(?<![\s,])\*(?![\w*])",
            r"\\(?P<escape1>['\"])",
        ]
    )
)

POD_MARKUP = re.compile(
    "|".join(
        [
            r"(?P<hidden1>[XZ]<[^<>]*+>)",
            r"[BI]<(?P<other1>[^<>]++)>",
            r"(?P<atom1>[A-Z]<<+\s(?:[^<>]|(?<!\s)>|>(?!>)|(?<![A-Z])<|<(?!<))*+>>+|[A-Z]<(?:[^<>]|<[^<>]*+>)*+>)",
            rf"(?P<atom2>[$@%]\w++|(?<![\w:])\w++(?:(?:::|->)\w++)++(?:{ARGUMENTS})?)",
        ]
    )
)


def markup_with(*alternatives: str) -> re.Pattern[str]:
    """The markup of one language, and then the common one. The numbers of its groups start at 20."""
    return re.compile("|".join([*alternatives, MARKUP.pattern]))
