"""Machine text that stands in prose with no markup around it."""

import re

# Each pattern starts only at the start of a word, which keeps the search linear.
_URL_TAIL = r"(?:[^\s<>\"()\ufffc]|\([^\s<>\"()]*\))*(?:[\w/#=&%~+-]|\([^\s<>\"()]*\))"
_DOMAINS = "com|org|net|io|dev|gov|edu|local|internal"
_SUFFIXES = (
    "mdx?|rst|txt|html?|css|json|ya?ml|toml|ini|cfg|conf|xml|csv|log|lock|env|py|[cm]?js|[jt]sx|ts|go|rs|rb|java|cpp|"
    "qmd|[Rr]md|sh|sql|exe|dll|zip|gz|pdf|png|svg"
)

URL = (
    r"(?<![\w+.-])(?:[a-zA-Z][\w+.-]{1,15}://|www\.|mailto:|data:(?=\w+/)|git@[\w.-]+:"
    rf"|(?:[\w-]++\.)+(?:{_DOMAINS})(?=[/:]\w)){_URL_TAIL}"
)
EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
ROOTED_PATH = r"(?<![^\s(\[\"'=])(?:~|\.{1,2}|\$\w+|%\w+%|[A-Z]:|\\)?[/\\][\w.*$~@-](?:[\w.*$~@/\\-]*[\w*/\\])?"
ASSIGNMENT = r"(?<![\w./;+-])[a-zA-Z][\w./;+-]*+=[^\s\"()\ufffc]*[\w/]"
RELATIVE_PATH = (
    r"(?<![\w.*/-])[\w.*-]++(?:(?:/[\w.*-]*[\w*])++(?:(?<=\.\w)|(?<=\.\w\w)|(?<=\.\w{3})|(?<=\.\w{4})|/(?!\w))"
    r"|(?<=\w)/(?![^\s.,;:)]))"
)
FILE_OR_HOST = rf"(?<![\w.*-])(?:[\w*-]++\.)+(?:{_SUFFIXES}|{_DOMAINS})(?![\w-])"
FLAG = r"(?<![^\s(\[\"'])--?[a-zA-Z][\w-]*(?:=[^\s,;)]*[^\s,;).])?"
IDENTIFIER = (
    r"(?<![\w.$])(?:(?<!:)(?:\w++::)++\w+(?:\(\))?|\$?(?=[\w.]*?[^\W_]_+[^\W_]|__)\w+(?:\.\w+)*(?:\(\))?|\w+(?:\.\w+)*\(\)"
    r"|\$[A-Z]{2}\w*|\$\{[^\s{}]++\}|%[A-Z]\w++%)"
)
ENTITY = r"&#?\w{2,32};"

# Most places are inside a word or at the start of a plain one, and the first two checks pass over them.
LITERAL = re.compile(
    r"(?<!\w)(?![a-zA-Z]*+[ ,])(?:"
    + "|".join([URL, EMAIL, ROOTED_PATH, ASSIGNMENT, RELATIVE_PATH, FLAG, IDENTIFIER, FILE_OR_HOST, ENTITY])
    + ")"
)

# An opening quote follows no letter or digit, so the inch mark in `a 5" disk` opens nothing.
_IN_DOUBLE_QUOTES = r'(?<![\w"])"(?=\S)[^"\n]*"(?!\w)'
# An apostrophe opens nothing in "the '90s", and closes nothing inside a word or in "'the users' files'".
_AFTER_A_PLURAL = r"(?<=s)'(?= [^'.!?]{1,80}(?:'\w[^'.!?]{0,80})?(?<![\ss])'(?!\w))"
IN_SINGLE_QUOTES = (
    r"(?<![\w'\ufffc)\]`.>])(?<!\w\*)(?<!\w\*\*)'(?=[^\s'])(?!(?:\d0s|em|till?|tis|cause|n|s)\b)"
    rf"(?:[^']|(?<=[\w\ufffc])'(?=\w)|{_AFTER_A_PLURAL}){{1,300}}(?<=\S)'(?!\w)"
)
# The first check passes over most places at a third of the cost.
QUOTATION = re.compile(f"(?=[\"'«「])(?:{_IN_DOUBLE_QUOTES}|{IN_SINGLE_QUOTES}|«[^«»\n]*»|「[^「」\n]*」)")
PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")

SPECIAL_NAME = re.compile(
    r"init|main|name|all|file|doc|dict|class|call|str|repr|len|iter|next|enter|exit|eq|hash|new|del|slots|version|"
    r"future|pycache|tests?|mocks|snapshots|proto|path|module|package|builtins|import|attribute|asm|"
    r"[gs]et(?:item|attr|attribute|state)?|contains|bool|annotations|a(?:enter|exit|iter|next|wait)|FILE|LINE|func"
)
"""Between double underscores, such a word is a name and not bold."""

PROMPT = re.compile(
    r"(?:\([\w.-]+\) )?(?:[$❯]|\[?[\w.-]++@[\w.-]++[: ][^\s$#]*+ ?[$#%]|PS(?: [A-Z]:[^>]*+)?>|[A-Z]:\\[^>]*+>) +[^\s\d]"
)
"""The start of a line that shows a shell command."""
