"""The one reading of a version that all grammar checks share."""

from dataclasses import dataclass
from functools import cached_property

from plainly.meaning.exact.wording import Wording
from plainly.meaning.grammar.clauses import Clause, clauses_of
from plainly.meaning.grammar.links import Link, links_of
from plainly.meaning.grammar.terms import Statement, Token, read_statements


@dataclass(frozen=True, eq=False)
class Reading:
    statements: list[Statement]
    clause_of: dict[Token, Clause]
    links: list[Link]

    @cached_property
    def tokens(self) -> list[Token]:
        return list(self.clause_of)

    @cached_property
    def terms(self) -> list[Token]:
        return [token for token in self.tokens if token.is_term]

    @cached_property
    def clauses(self) -> list[Clause]:
        return [clause for token, clause in self.clause_of.items() if token is clause.head]


def read_clauses(wording: Wording) -> Reading:
    statements = read_statements(wording)
    return Reading(
        statements,
        {token: clause for statement in statements for token, clause in clauses_of(statement).items()},
        [link for pair in zip(statements, [None, *statements], strict=False) for link in links_of(*pair)],
    )
