"""Writes docs/rules.md from the text of the rules. Run it after you change a rule: python scripts/rule_reference.py"""

from pathlib import Path
from textwrap import fill
from typing import get_args

from plainly.cli.rule_facts import FIXES
from plainly.oracle.rule import Rule
from plainly.oracle.rule_set import RuleSet
from plainly.settings import Profile, Settings

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
_RULES = RuleSet.of(Settings())

_INTRODUCTION = """\
<!-- The source of this page is the rules themselves. To update it, run: python scripts/rule_reference.py -->

# Rules

The rules derive from ASD-STE100 Simplified Technical English, plus a house style against the habits of language models.
plainly ships neither the specification nor its dictionary, and it does not certify compliance.

`plainly rules` lists the levels under your settings. `plainly explain RULE` shows one rule. Both take `--format json`.

## Profiles

`docs` is the default for files and commits, and `chat` is the default for replies. `peer-eng` is a blunt register for
replies. `ste` is the strictest. [`plain`](style.md#the-profile-plain) blocks only what any editor marks.
An error blocks, a warning does not, and a dash means that the rule is off.

A safe fix cannot change the meaning. An unsafe fix needs a review.

{table}

## Word lists

These rules have a list that takes additions and removals: {list_rules}.

```toml
[words]
glossary = ["robust mode"]      # exempt from all word rules

[words.lists.slop-word]
add = {{ ideate = "plan", synergize = "" }}
remove = ["in order to"]

[words.synonyms]
add = [["host", "machine"]]
remove = ["confirm"]
```

- An added phrase also matches with the endings of a verb or a noun. With an empty replacement, it has no fix.
- A removal drops the whole entry, with its other forms and spellings.
- A list takes plain words. For a pattern or an exact spelling, see [your own rules](style.md#your-own-rules).
- A set of synonyms that shares a word with a bundled set extends that set.
- A word with a capital letter inside a sentence is a name, so the bundled lists let it pass.
- One stretch of text gets one finding from the word lists. An error wins over a warning, then the longer phrase.
"""


def page() -> str:
    list_rules = ", ".join(f"`{rule.id}`" for rule in _RULES if rule.phrases)
    sections = [_INTRODUCTION.format(table=_table(), list_rules=list_rules), *map(_section, _RULES)]
    return "\n".join(sections)


def _table() -> str:
    rows = [["Rule", *get_args(Profile), "Fix"], ["---"] * (len(get_args(Profile)) + 2)]
    for rule in _RULES:
        levels = ["-" if level == "off" else level for level in rule.levels.values()]
        rows.append([f"[`{rule.id}`](#{rule.id})", *levels, rule.fixes or "-"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _section(rule: Rule) -> str:
    parts = [f"## {rule.id}", f"> {rule.summary}", fill(rule.reason, 120, break_on_hyphens=False)]
    if "\n" in rule.bad + rule.good:
        parts += ["Bad:", f"```text\n{rule.bad}\n```", "Good:", f"```text\n{rule.good}\n```"]
    else:
        parts.append(f"```text\nBad:  {rule.bad}\nGood: {rule.good}\n```")
    if rule.fixes:
        parts.append(f"Fix: {FIXES[rule.fixes]}.")
    if rule.aliases:
        parts.append(f"Aliases: {', '.join(f'`{alias}`' for alias in rule.aliases)}.")
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
