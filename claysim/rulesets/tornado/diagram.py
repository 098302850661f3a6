"""The grid as text, for a post."""

from collections import defaultdict

from claysim.api import counted
from claysim.rulesets.tornado.grid import Grid, Piece, Place, Square, named
from claysim.rulesets.tornado.sheet import KINDS, PieceKind

_LETTERS = dict(zip(PieceKind, "PTGRMSIAO", strict=True))
_EMPTY, _TORNADO, _SEVERAL = ".", "@", "+"


def diagram(grid: Grid) -> str:
    stacks: dict[Square | None, list[Piece]] = defaultdict(list)
    for piece in grid.fighters:
        stacks[piece.square].append(piece)

    def mark(square: Square) -> str:
        if square in grid.tornadoes:
            return _TORNADO
        stack = stacks.get(square, [])
        return _SEVERAL if len(stack) > 1 else _LETTERS[stack[0].kind] if stack else _EMPTY

    across, left = range(1, grid.width + 1), len(str(grid.height))
    rows = [f"{y:>{left}} {' '.join(mark((x, y)) for x in across)}" for y in range(grid.height, 0, -1)]
    # The numbers of columns are written downwards, which keeps a square two letters wide.
    numbers = (str(x).rjust(len(str(grid.width))) for x in across)
    rows += [f"{'':{left}} {' '.join(digits)}".rstrip() for digits in zip(*numbers, strict=True)]
    key = [f"{_TORNADO} {named(eye)} Tornado" for eye in grid.tornadoes]
    key += [f"{_LETTERS[p.kind]} {named(p.at)} {described(p)}" for p in grid.fighters if p.square]
    if any(len(stack) > 1 for at, stack in stacks.items() if at):
        key.append(f"{_SEVERAL} More than one piece")
    for place in (Place.LIMBO, Place.HIDING):
        if there := [described(piece) for piece in stacks[None] if piece.place == place]:
            key.append(f"{place.capitalize()}: {'; '.join(there)}")
    return "\n".join([*rows, "", f"Wind: {grid.weather.wind.title()}", *key])


def described(piece: Piece) -> str:
    """Return a piece's name, followed by its kind and traits."""
    own = piece.kind == PieceKind.OTHER
    said = {
        KINDS[piece.kind].lower(): not own and not piece.name.casefold().startswith(piece.kind),
        counted(piece.points, "point"): piece.kind.scores,
        "on an airspeeder": piece.airspeeder,
        "impassable": own and piece.impassable,
        "can be thrown": piece.throwable,
        "must exist": piece.must_exist,
    }
    return ", ".join([piece.name, *(words for words, holds in said.items() if holds)])
