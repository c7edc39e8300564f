"""Machine text that stands in prose with no markup around it."""

import re

# Each pattern starts only at the start of a word, which keeps the search linear.
URL = r"(?<![\w+.-])(?:[a-zA-Z][\w+.-]{1,15}://|www\.|mailto:)(?:[^\s<>\"()\ufffc]|\([^\s<>\"()]*\))*(?:[\w/#=&%~+-]|\([^\s<>\"()]*\))"
EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
ROOTED_PATH = r"(?<![^\s(\[\"'=])(?:~|\.{1,2}|\$\w+|[A-Z]:)?[/\\][\w.*$~@-](?:[\w.*$~@/\\-]*[\w*/\\])?"
RELATIVE_PATH = r"(?<![\w.*/-])[\w.*-]++(?:/[\w.*-]*[\w*])++(?:(?<=\.\w)|(?<=\.\w\w)|(?<=\.\w{3})|(?<=\.\w{4})|/(?!\w))"
FLAG = r"(?<![^\s(\[\"'])--?[a-zA-Z][\w-]*(?:=[^\s,;)]*[^\s,;).])?"
IDENTIFIER = r"(?<![\w.$])(?:\$?(?=[\w.]*?[^\W_]_+[^\W_])\w+(?:\.\w+)*(?:\(\))?|\w+(?:\.\w+)*\(\))"

LITERAL = re.compile("|".join([URL, EMAIL, ROOTED_PATH, RELATIVE_PATH, FLAG, IDENTIFIER]))

# An opening quote follows no letter or digit, so the inch mark in `a 5" disk` opens nothing.
QUOTATION = re.compile(r'(?<![\w"])"(?=\S)[^"\n]*"(?!\w)')

PROMPT = re.compile(
    r"(?:\([\w.-]+\) )?(?:\$|❯|\[?[\w.-]++@[\w.-]++[: ][^\s$#]*+ ?[$#%]|PS(?: [A-Z]:[^>]*+)?>|[A-Z]:\\[^>]*+>) +[^\s\d]"
)
"""The start of a line that shows a shell command."""
