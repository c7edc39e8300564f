from collections.abc import Iterator

from plainly.errors import nearest_name_hint
from plainly.oracle.document import Document
from plainly.oracle.rule import Problem, rule
from plainly.oracle.rule_set import RuleSet
from plainly.oracle.suppression import NAMES
from plainly.settings import Settings
from plainly.settings.vale import is_vale_rule


@rule("invalid-suppression", Document, levels="EEEEE", whole_text=True, checks_directives=True)
def invalid_suppression(document: Document, settings: Settings) -> Iterator[Problem]:
    """Name a real rule in each directive.

    A directive with no rule or a misspelled rule suppresses nothing, although its author thinks that it does.

    Bad: <!-- plainly-disable-next-line semi-colon -->
    Good: <!-- plainly-disable-next-line semicolon -->
    """
    known = RuleSet.of(settings).ids
    for name, rules, span in document.directives:
        if name not in NAMES:
            yield Problem(span, f'There is no directive "{name}". {nearest_name_hint(name, NAMES)}')
        elif not rules and name != "plainly-enable":
            yield Problem(span, f'Name the rules after "{name}".')
        for unknown in (named for named in rules if named not in known and not is_vale_rule(named)):
            yield Problem(span, f'There is no rule "{unknown}". {nearest_name_hint(unknown, known)}')
