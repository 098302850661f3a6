"""Finding each new piece a square."""

from collections.abc import Sequence

from claysim.api import Refused
from claysim.rulesets.tornado.grid import MOST_PIECES, Grid, Piece, Square
from claysim.rulesets.tornado.sheet import PieceSheet

# Steps of these shares of each side scatter points evenly, however many there are (Roberts' R2 sequence).
_STEPS = 0.7548776662, 0.5698402910


def lay_out(grid: Grid, newcomers: Sequence[tuple[str, PieceSheet]]) -> list[Piece]:
    """Add pieces to the grid in order. One with no square gets an empty one if possible, clear of any tornado."""
    if len(grid.fighters) + len(newcomers) > MOST_PIECES:
        raise Refused(f"A grid holds at most {MOST_PIECES:,} pieces.")
    pieces = [Piece.of(sheet, name, (sheet.x or 0, sheet.y or 0)) for name, sheet in newcomers]
    first = len(grid.fighters)
    grid.fighters += pieces
    taken = {piece.square for piece in grid.fighters}
    for piece in pieces:
        if all(piece.at):
            grid.check(piece.at, piece)
    for number, piece in enumerate(pieces, first):
        if not all(piece.at):
            piece.at = _free_square(grid, piece, number, taken)
            taken.add(piece.at)
    return pieces


def _free_square(grid: Grid, piece: Piece, number: int, taken: set[Square | None]) -> Square:
    """Return a square for a piece, keeping its x or its y if it has one."""
    across, up = ((0.5 + number * step) % 1 for step in _STEPS)
    start, count = int(up * grid.height) * grid.width + int(across * grid.width), grid.width * grid.height
    for avoided in (taken, None):
        closed = grid.blocked(piece) if avoided is None else avoided
        for place in range(start, start + count):
            square = piece.at[0] or place % grid.width + 1, piece.at[1] or place % count // grid.width + 1
            if grid.holds(square) and square not in closed and square not in grid.tornadoes:
                return square
    raise Refused(f"There is no square for {piece.name} on a grid of {grid.width} × {grid.height}.")
