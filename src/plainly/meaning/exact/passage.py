"""A passage as the exact checks read it. This needs no parse."""

from dataclasses import dataclass

from plainly.meaning.exact.layout import Part, pieces_of
from plainly.meaning.exact.markup import Literal, mask
from plainly.meaning.exact.quantities import Quantity, find_quantities


@dataclass(frozen=True, slots=True)
class Wording:
    raw: str
    text: str  # One line for each piece, with one ATOM for each of `atoms`.
    pieces: list[Part]
    atoms: list[Literal]
    silent: list[Literal]
    quantities: list[Quantity]


def read_passage(raw: str, other_version: str = "") -> Wording:
    masked = mask(raw, other_version)
    pieces = pieces_of(masked.text)
    text = "\n".join(piece.text for piece in pieces)
    return Wording(raw, text, pieces, masked.atoms, masked.silent, find_quantities(text))
