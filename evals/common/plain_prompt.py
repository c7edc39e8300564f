"""The rival of plainly: a user who pastes the rules and a whole page into the same model, once."""

from plainly.oracle.rule_set import RuleSet
from plainly.settings import Settings
from plainly.writer_protocol import Answer, Request, Writer

_TASK = """\
Rewrite the document so that it follows these rules of plain technical English. Do not change what it says.
Keep its code, links and markup. In a source file, change only the comments and the docstrings.

{rules}

Give the whole document back between <rewrite> and </rewrite>, and write nothing else."""


def ask_plain_prompt(text: str, name: str, settings: Settings, writer: Writer) -> Answer:
    """Nothing checks the answer. Only if it is cut, refused or empty does the text stay."""
    request = Request(_TASK.format(rules=_rules(settings)), f'<document name="{name}">\n{text.strip()}\n</document>')
    answer = writer.write(request)
    new = answer.text.split("<rewrite>", 1)[-1].rsplit("</rewrite>", 1)[0].strip()
    fault = answer.fault or (None if new else "The answer is empty.")
    return Answer(text if fault else f"{new}\n", answer.usage, fault)


def _rules(settings: Settings) -> str:
    lines = []
    for rule, _ in RuleSet.of(settings).active():
        if not rule.whole_text:
            lines.append(f"- {rule.summary} {rule.limit(settings).statement if rule.limit else ''}".rstrip())
            lines += [] if "\n" in rule.bad + rule.good else [f"  Bad: {rule.bad}", f"  Good: {rule.good}"]
    return "\n".join(lines)
