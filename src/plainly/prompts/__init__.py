"""All text that plainly gives to a model. The text and the examples of the rules feed the templates."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from plainly.oracle.rule_set import RuleSet
from plainly.settings import Settings


def render(template_name: str, **values: object) -> str:
    """A value is never read as a template, so the text of a user stays text."""
    return _environment().get_template(template_name).render(values).strip()


def skill(settings: Settings) -> str:
    """The SKILL.md that tells an agent how to drive referee mode."""
    return render("skill.j2", settings=settings) + "\n"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals["rules_of"] = RuleSet.of
    environment.filters["quoted"] = '"{}"'.format
    return environment
