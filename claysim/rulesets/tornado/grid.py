"""The state of a grid and its pieces."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from claysim.api import Refused
from claysim.rulesets.tornado.sheet import PieceForm, PieceKind, PieceSheet, Weather, Wind

Square = tuple[int, int]

MOST_TORNADOES = 2
MOST_PIECES = 2_000
REACH = 5
# As a page is read: the top row first.
OFFSETS = tuple((dx, dy) for dy in range(REACH, -REACH - 1, -1) for dx in range(-REACH, REACH + 1) if dx or dy)


class Place(StrEnum):
    GRID = "grid"
    LIMBO = "limbo"
    HIDING = "hiding"
    REMOVED = "removed"
    DESTROYED = "destroyed"


class Piece(Struct):
    name: str
    kind: PieceKind
    at: Square  # or where it last was
    place: Place = Place.GRID
    points: int = 0
    airspeeder: bool = False
    impassable: bool = False
    throwable: bool = False
    must_exist: bool = False
    struck: bool = False  # ever

    @property
    def side(self) -> int:
        return 0

    @property
    def square(self) -> Square | None:
        return self.at if self.place == Place.GRID else None

    @classmethod
    def of(cls, sheet: PieceSheet, name: str, at: Square) -> "Piece":
        """Make a piece from a sheet, ignoring the fields that do not apply to its kind."""
        kind, own = sheet.kind, sheet.kind == PieceKind.OTHER
        return cls(
            name,
            kind,
            at,
            points=sheet.points if kind.scores else 0,
            airspeeder=sheet.airspeeder and kind.scores,
            impassable=kind.rooted or (own and sheet.impassable),
            throwable=own and sheet.throwable,
            must_exist=own and sheet.must_exist,
        )

    def form(self) -> PieceForm:
        kept = ("name", "kind", "points", "airspeeder", "impassable", "throwable", "must_exist")
        x, y = self.square or (None, None)
        return PieceForm(x=x, y=y, **{key: getattr(self, key) for key in kept})


class Grid(Struct):
    fighters: list[Piece]
    width: int
    height: int
    weather: Weather
    days: int  # that bots play
    tornadoes: list[Square] = []  # the oldest first
    round: int = 0  # today
    to_go: int = 0  # the days that have been asked for and have not yet passed
    until_tornado: bool = False  # those days end early, with the first on which a tornado forms
    flinging: bool = False  # an edit waits for a roll, and no other may cut in
    drawn: bool = False  # that edit has had a roll, so the next joins its cast
    over: bool = False

    @property
    def tornado_can_form(self) -> bool:
        """Whether any number of days could bring a new tornado, if the referee changes nothing."""
        return self.weather.roll_wind or (self.weather.wind == Wind.GALE and len(self.tornadoes) < MOST_TORNADOES)

    def holds(self, square: Square) -> bool:
        return 1 <= square[0] <= self.width and 1 <= square[1] <= self.height

    def on(self, square: Square) -> list[Piece]:
        return [piece for piece in self.fighters if piece.square == square]

    def blocked(self, piece: Piece) -> dict[Square, Piece]:
        """Return the squares that this piece may not enter, each with the piece in its way."""
        others = self.fighters if piece.impassable else ()
        return {other.at: other for other in others if other.impassable and other.square and other is not piece}

    def landings(self, piece: Piece, eye: Square) -> list[Square]:
        """Return the legal squares within a tornado's reach."""
        blocked = self.blocked(piece)
        return [square for square in around(eye) if self.holds(square) and square not in blocked]

    def check(self, square: Square, piece: Piece | None = None) -> None:
        if not self.holds(square):
            whose = "" if piece is None else f"{piece.name}: "
            raise Refused(f"{whose}{named(square)} is off the grid, which is {self.width} × {self.height}.")
        if piece is not None and (other := self.blocked(piece).get(square)) is not None:
            raise Refused(f"{piece.name} cannot share {named(square)} with {other.name}: both are impassable.")

    def number(self, piece: Piece) -> int:
        return next(number for number, each in enumerate(self.fighters) if each is piece)


def around(eye: Square) -> Iterator[Square]:
    return ((eye[0] + dx, eye[1] + dy) for dx, dy in OFFSETS)


def named(square: Square) -> str:
    return f"({square[0]},{square[1]})"
