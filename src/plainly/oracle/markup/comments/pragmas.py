"""Lines of a comment that speak to a tool or a lawyer, or that only draw something."""

import re

from plainly.oracle.suppression import is_directive

_TOOLS = (
    "noqa|nosec|nosemgrep|NOSONAR|NOLINT\\w*|nolint|NOPMD|noinspection|shellcheck|yamllint|hadolint|tflint-ignore"
    "|[jet]s[hl]int|eslint-[\\w-]+|(?:oxlint|stylelint|deno-lint|deno-fmt|biome|prettier|dprint|cspell)-[\\w-]+"
    "|(?:istanbul|c8|v8) ignore|clang-(?:format|tidy) o(?:n|ff)|cppcheck-suppress|IWYU pragma|LCOV_\\w+|GCOVR?_\\w+"
    "|ReSharper (?:disable|restore)|ktlint-\\w+|swift-format-ignore|swiftformat|compdef|SBATCH|PBS|no critic|use critic"
    "|\\$FlowFixMe|\\$FlowExpectedError|FALLTHRU|FALLTHROUGH|sourceMappingURL|sourceURL|webpack[A-Z]\\w+"
    "|nocov"
)
_KEYED_TOOLS = (
    "type|pyright|mypy|pytype|pyre|ty|pylint|flake8|ruff|fmt|isort|yapf|autopep8|pragma|coding|encoding|cython|distutils"
    "|doctest|rubocop|standard|reek|typed|frozen_string_literal|warn_indent|shareable_constant_value|go|lint|revive"
    "|swiftlint|sourcery|swift-tools-version|scalastyle|scalafmt|scalafix|format|CHECKSTYLE|spotless|cspell|codespell"
    "|spell-checker|yaml-language-server|renovate|checkov|tfsec|trivy|zizmor|vim?|ex|MARK|rustfmt|SPDX-[\\w-]+"
)
_LABELLED_PROSE = r"(?:type|format|standard|encoding|ex): (?:[a-z']+ ){3}"
_PRAGMA = re.compile(
    rf"(?:[#@] ?)?(?:{_TOOLS})(?![\w'-])|(?!{_LABELLED_PROSE})(?:{_KEYED_TOOLS}) ?:(?!:)"
    r"|!\s?/|-\*-|\+(?:build |\w+:\w)|#?(?:end)?region\b(?! [a-z])|#cgo |%%"
    r"|:(?:schema|nodoc:|stopdoc:|startdoc:|nocov:)"
    r"|@(?:ts-\w+|flow|jsx\w*|generated|formatter:|(?:jest|vitest)-environment|__\w+__|vite-ignore|preserve)"
    r"|<(?:reference|amd-\w+|/?editor-fold|/?auto-generated)\b|globals? [\w$]+(?:\s*[,:]|$)|\$(?:Id|Header|\w+BSD)[:$]"
    r"|Code generated .* DO NOT EDIT|(?:Local Variables|End):$"
)
_MODE_LINE = re.compile(r"-\*-.*-\*-|\bvim?: ?(?:set? |\w+=)")
_LATER_PRAGMA = re.compile(rf"(?<=\s)(?:#|//) ?(?:(?:{_TOOLS})\b|(?:{_KEYED_TOOLS}):)|(?<=\s)(?:NOLINT|NOSONAR)")

_RULER = re.compile(r"([-=*#~_+/─━═])\1{2}")
_DRAWING = re.compile(r"[\u2500-\u259f]|[|+](?:\s|[-=:]{2})(?:.*[|+])$|[-=]{3}[+|]|[+|][-=]{3}|\|--|`--")
_COLUMN_GAP = re.compile(r"[^\s.:!?)](?: {3,}|\s*\t\s*)(?=\S)")
_ADDRESS = re.compile(r"\[[^\[\]]+\]:\s+\S+$|\.\. _|(?:Authors?|Maintainers?|Contributed by|Written by)[: ]")

_NOTICE = re.compile(
    r"^(?:Portions )?(?:Copyright\b|\(c\) \d|©)|^@(?:license|copyright)|\bAll rights reserved|^SPDX-"
    r"|\b(?:Licensed|Released|Distributed) (?:under|to)\b|\bis free software|^Permission (?:is hereby|to use)"
    r"|^Redistribution and use|\bis (?:licensed under|governed by a|subject to the terms)|\bPROVIDED\b.{0,60}\bAS IS",
    re.IGNORECASE,
)
_LEGAL_WORD = re.compile(
    r"licen[cs]|warrant|copyright|redistribut|permission|liab(?:le|ility)|endorse|misrepresent", re.I
)


def is_for_a_tool(text: str) -> bool:
    return bool(is_directive(text) or _PRAGMA.match(text) or _MODE_LINE.search(text[:400]) or _ADDRESS.match(text))


def pragma_start(text: str) -> int | None:
    """Where a pragma starts that follows prose on its line."""
    pragma = _LATER_PRAGMA.search(text)
    return pragma.start() if pragma else None


def is_drawing(text: str) -> bool:
    """A ruler, a banner, or a row of a table or of a diagram."""
    if not any(map(str.isalnum, text)):
        return True
    is_banner = _RULER.match(text) and _RULER.match(text[-3:])
    # In a sentence, a lone tab is a space.
    cells = text[:400].expandtabs(1) if text.endswith((".", "?", "!")) and "\t\t" not in text else text[:400]
    return bool(is_banner or _DRAWING.match(text) or len(_COLUMN_GAP.findall(cells)) > 1)


def is_legal_notice(text: str) -> bool:
    return bool(_NOTICE.search(text))


def has_legal_words(text: str) -> bool:
    """A later paragraph of a notice has these. Nobody can reword a licence."""
    return bool(_LEGAL_WORD.search(text)) or text.isupper()
