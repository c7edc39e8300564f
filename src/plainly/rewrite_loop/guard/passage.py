"""A passage as the exact checks read it. This needs no parse."""

from dataclasses import dataclass

from plainly.rewrite_loop.guard.layout import Piece, pieces_of
from plainly.rewrite_loop.guard.markup import Literal, mask
from plainly.rewrite_loop.guard.quantities import Quantity, find_quantities


@dataclass(frozen=True, slots=True)
class Passage:
    raw: str
    text: str  # One line for each piece, with one ATOM for each of `atoms`.
    pieces: list[Piece]
    atoms: list[Literal]
    silent: list[Literal]
    quantities: list[Quantity]


def read_passage(raw: str, other_version: str = "") -> Passage:
    masked = mask(raw, other_version)
    pieces = pieces_of(masked.text)
    text = "\n".join(piece.text for piece in pieces)
    return Passage(raw, text, pieces, masked.atoms, masked.silent, find_quantities(text))
