"""Prints the findings of the documents under the working folder as JSON. The arguments name rules.

It runs on old revisions too, so it imports as little as it can.
"""

import json
import sys
from pathlib import Path

import plainly
from plainly.files import read_text
from plainly.oracle.rule_set import RuleSet
from plainly.settings import Settings

_SUFFIXES = (".md", ".mdx", ".rst", ".html", ".txt")

if __name__ == "__main__":
    paths = sorted(path for path in Path().rglob("*") if path.suffix.lower() in _SUFFIXES and path.is_file())
    try:
        if not paths:
            raise plainly.PlainlyError(f"{Path.cwd()} has no file of these types: {' '.join(_SUFFIXES)}")
        rules = sys.argv[1:] or [rule.id for rule in RuleSet.of(Settings())]
        findings = [finding for path in paths for finding in plainly.lint(read_text(path), str(path), select=rules)]
    except plainly.PlainlyError as error:
        sys.exit(str(error))
    json.dump([(f.path, f.line, f.column, f.rule, f.words, f.context) for f in findings], sys.stdout)
