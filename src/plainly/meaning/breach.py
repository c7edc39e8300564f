"""What the guard reports."""

from msgspec import Struct

_LONGEST_QUOTE = 120


class Breach(Struct, frozen=True):
    """One change of meaning. The message is a sentence that a writer can act on."""

    kind: str
    message: str

    def __str__(self) -> str:
        return self.message


class Comparison(Struct, frozen=True, kw_only=True):
    exact: list[Breach] = []  # They are final.
    grammar: list[Breach] = []  # A judge can clear them.
    to_review: list[str] = []  # Changes of strength that a rule demands, so the guard allows them.

    @property
    def breaches(self) -> list[Breach]:
        return [*self.exact, *self.grammar]


def quoted(text: str) -> str:
    """A piece of a passage, on one line and short enough for a message. A code span or a quotation needs no marks."""
    line = " ".join(text.split())
    has_marks = line[:1] in ("`", '"') and line.endswith(line[0]) and line[0] not in line.strip(line[0])
    if len(line) > _LONGEST_QUOTE:
        line = f"{line[: _LONGEST_QUOTE - 30]} ... {line[-25:]}"
    return line if has_marks else f'"{line}"'
