"""The names of the files and folders that are not a project's own prose, each with its reason."""

import re
from pathlib import PurePosixPath

EXCLUDED = "excluded"  # By the settings, or as the folder of a tool. No summary of a folder names these.
VENDORED, GENERATED, TEST_DATA = "vendored", "generated", "test data"

_PATTERNS_BY_REASON = {
    EXCLUDED: """.git/ .hg/ .svn/ .jj/ .venv/ .tox/ .nox/ .yarn/ .next/ .terraform/ .mypy_cache/ .pytest_cache/
        .ruff_cache/ __pycache__/ *.egg-info/ .dart_tool/ .pub-cache/ .fvm/ .elixir_ls/ .Rproj.user/ .nuxt/
        .svelte-kit/ .ipynb_checkpoints/ .quarto/""",
    VENDORED: """site-packages/ node_modules/ bower_components/ vendor/ vendored/ _vendor/ third_party/ third-party/
        thirdparty/ Pods/ Godeps/ **/Carthage/Build/ **/deps/*/**/*.ex **/deps/*/**/*.exs **/renv/library/
        **/renv/activate.R **/packrat/lib*/ import-standalone-*.R""",
    "legal text": "LICENSES/",
    GENERATED: """dist/ _build/ _site/ htmlcov/ __generated__/ *.min.js *.bundle.js *.pb.go *.pb.h *.pb.cc *_pb2.py
        *_pb2_grpc.py *.generated.* *.g.cs *.[Dd]esigner.cs *.feature.cs *.zep.[ch] ppport.h .pnp.* pnpm-lock.yaml
        *_pb2.pyi *_pb2_grpc.pyi *.g.dart *.freezed.dart *.gr.dart *.gen.dart *.mocks.dart *.pb.dart *.pbenum.dart
        *.pbgrpc.dart *.pbjson.dart *.pbserver.dart *.pb.ex RcppExports.* *.Rcheck/ _ide_helper*.php
        **/bootstrap/cache/ **/storage/framework/""",
}
PATTERNS = {pattern: reason for reason, patterns in _PATTERNS_BY_REASON.items() for pattern in patterns.split()}

# Only the names of documents match, so `license.py` and `license-keys.md` stay in.
_LICENCE = re.compile(
    r"(?i:(?:un)?licen[cs]e|copying|code[-_]of[-_]conduct|third[-_]?party[-_]?(?:notices|licen[cs]es))"
    r"(?:[-_.](?:[A-Z][\w.-]{0,30}))?(?i:\.(?:md|txt|rst|adoc|html))?"
    r"|(?:NOTICE|COPYRIGHT|PATENTS)(?:\.md|\.txt|\.rst|\.adoc)?"
)
_LIST = re.compile(
    r"(?:.*[-_.])?(?:requirements|constraints)(?:[-_.][^/]{0,60})?\.txt|(?:cmakelists|robots|runtime|conanfile)\.txt",
    re.IGNORECASE,
)
_EXPECTED_OUTPUT = re.compile(
    r".+\.(?:golden|expected|approved|received|verified|snap)\.(?:mdx?|qmd|rst|adoc|txt|html|ya?ml|ipynb)"
)

_TEST_DATA = re.compile(
    r"_*test[-_]?(?:data|fixtures|files|resources)_*|__(?:\w+_)?(?:fixtures|snapshots|goldens?)__|.+\.\w+-snapshots"
    r"|golden[-_]?(?:files|data)|vcr_cassettes"
)
_TEST_DATA_OR_TOPIC = re.compile(r"_?(?:fixtures?|snapshots|goldens?|cassettes)")
_DATA_IN_TESTS = re.compile(
    r"_?(?:data|resources|assets|files|samples|inputs?|outputs?|expected|expectations|baselines?|corpus|snapshot|snaps)"
    r"|.+[-_](?:data|fixtures|snapshots)|expected[-_].+"
)
TESTS = re.compile(r"_*(?:tests?|testsuite|spec|e2e)_*|.+[-_.]tests?")
DOCS = {"doc", "docs", "documentation", "content", "guides", "manual"}


def reason_for_folder(path: PurePosixPath) -> str | None:
    """`path` starts at the project. In a manual, a folder such as `snapshots` is a topic."""
    *above, name = (part.lower() for part in path.parts)
    if _TEST_DATA.fullmatch(name):
        return TEST_DATA
    is_in_tests = any(map(TESTS.fullmatch, above))
    if _TEST_DATA_OR_TOPIC.fullmatch(name):
        return TEST_DATA if is_in_tests or DOCS.isdisjoint(above) else None
    return TEST_DATA if is_in_tests and _DATA_IN_TESTS.fullmatch(name) else None


def reason_for_file(name: str, folder_name: str) -> str | None:
    if _LICENCE.fullmatch(name):
        return "legal text"
    if _LIST.fullmatch(name) or (folder_name == "requirements" and name.endswith(".txt")):
        return "list"
    return TEST_DATA if _EXPECTED_OUTPUT.fullmatch(name) else None
