"""What a tornado does to whatever shares its square."""

from typing import NamedTuple

from claysim.api import Table, Throw, distinct_names
from claysim.rulesets.tornado import log
from claysim.rulesets.tornado.grid import Grid, Piece, Place, Square, around
from claysim.rulesets.tornado.sheet import MOST_POINTS, PieceKind

POINTS_LOST = 15
_FATES = {PieceKind.GREMLIN: Place.HIDING, PieceKind.SIREN: Place.REMOVED, PieceKind.BIG_STICK: Place.DESTROYED}


class _Roller(NamedTuple):
    name: str
    side: int


WEATHER = _Roller("The weather", 0)


async def strike_square(grid: Grid, eye: Square, table: Table) -> None:
    for piece in grid.on(eye):
        await strike(grid, piece, table)


async def strike(grid: Grid, piece: Piece, table: Table) -> None:
    """Affect a piece if it is under a tornado, and again for as long as it lands under one."""
    while piece.square in grid.tornadoes:
        piece.struck = True
        if piece.kind.scores:
            await _carry_off(grid, piece, table)
        elif piece.kind in _FATES:
            piece.place = _FATES[piece.kind]
            table.tell(log.goes, grid, piece)
        elif piece.kind.rooted:
            table.tell(log.unmoved, piece)
            return
        elif piece.must_exist and not _can_come_to_rest(grid, piece):
            table.tell(log.stays_put, piece)
            return
        else:
            await _fling(grid, piece, table)


async def _carry_off(grid: Grid, piece: Piece, table: Table) -> None:
    before, piece.points = piece.points, max(piece.points - POINTS_LOST, -MOST_POINTS)
    piece.place = Place.LIMBO
    table.tell(log.goes, grid, piece, before)
    if piece.airspeeder:
        piece.airspeeder = False
        [name] = distinct_names([f"{piece.name[:100]}’s airspeeder"], [other.name for other in grid.fighters])
        grid.fighters.append(airspeeder := Piece(name, PieceKind.AIRSPEEDER, piece.at))
        await strike(grid, airspeeder, table)


async def _fling(grid: Grid, piece: Piece, table: Table) -> None:
    async def draw(squares: list[Square]) -> tuple[Square, Throw]:
        purpose, together = f"where {piece.name} lands", grid.to_go > 0 or grid.drawn
        throw = await table.roll(f"1d{len(squares)}", by=WEATHER, purpose=purpose, together=together, routine=True)
        grid.drawn = True
        return squares[throw.total - 1], throw

    eye, legal = piece.at, grid.landings(piece, piece.at)
    square, throw = await draw(list(around(eye)))
    if square not in legal and piece.must_exist:
        table.tell(log.drawn_again, grid, piece, square, throw, len(legal))
        # One draw among the legal squares has the odds of drawing until one is legal, and it always ends.
        square, throw = await draw(legal)
    if square in legal:
        piece.at = square
    else:
        piece.place = Place.DESTROYED
    table.tell(log.flung, grid, piece, eye, square, throw)


def _can_come_to_rest(grid: Grid, piece: Piece) -> bool:
    """Return whether a piece can land clear of both tornadoes, which would else toss it for ever."""
    near = grid.landings(piece, piece.at)
    onward = [square for eye in grid.tornadoes if eye in near for square in grid.landings(piece, eye)]
    return any(square not in grid.tornadoes for square in near + onward)
