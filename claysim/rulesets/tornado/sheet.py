"""A piece's sheet, and how a grid is set up."""

from enum import StrEnum
from typing import Annotated

from claysim.api import Form, Number, Pick, Sheet, Switch, Text

LONGEST_SIDE = 100
MOST_POINTS = 1_000_000
MOST_DAYS = 1_000


class PieceKind(StrEnum):
    PLAYER = "player"
    TOAD = "toad"
    GREMLIN = "gremlin"
    BIG_ROCK = "big rock"
    MONOLITH = "ancient monolith"
    SIREN = "siren"
    BIG_STICK = "big stick"
    AIRSPEEDER = "airspeeder"
    OTHER = "other"

    @property
    def scores(self) -> bool:
        return self in (PieceKind.PLAYER, PieceKind.TOAD)

    @property
    def rooted(self) -> bool:
        return self in (PieceKind.BIG_ROCK, PieceKind.MONOLITH)

    @property
    def flung(self) -> bool:
        return self in (PieceKind.AIRSPEEDER, PieceKind.OTHER)


class Wind(StrEnum):
    CALM = "calm"
    BREEZY = "breezy"
    WINDY = "windy"
    GALE = "gale force"

    def after(self, face: int) -> "Wind":
        winds = list(Wind)
        return winds[min(max(winds.index(self) + (face > 4) - (face < 3), 0), len(winds) - 1)]


KINDS = {kind: kind.capitalize() for kind in PieceKind} | {
    PieceKind.BIG_ROCK: "Big Rock",
    PieceKind.OTHER: "Your own kind",
}
KIND = Pick(
    "Kind",
    among=KINDS,
    spellings={"rock": PieceKind.BIG_ROCK, "monolith": PieceKind.MONOLITH, "stick": PieceKind.BIG_STICK}
    | dict.fromkeys(("own", "custom", "object", "thing"), PieceKind.OTHER),
    aliases=("type",),
    listed=True,
)
WIND = Pick("Wind", among={wind: wind.title() for wind in Wind}, spellings={"gale": Wind.GALE})
ROLLED = Switch("Roll the wind each day", help="A d6: 1 or 2 is a step down, and 5 or 6 a step up")
SINGLE = Switch("Second on one roll", help="A second tornado needs one 1, where it would need two")
POINTS = Number("Points", low=-MOST_POINTS, high=MOST_POINTS, aliases=("score",), listed=True)


def _along(label: str, blank: str = "", section: str = "") -> Number:
    return Number(label, low=1, high=LONGEST_SIDE, blank=blank, section=section)


class PieceSheet(Sheet, frozen=True, kw_only=True):
    kind: Annotated[PieceKind, KIND]
    points: Annotated[int, POINTS] = 0
    airspeeder: Annotated[bool, Switch("Rides an airspeeder")] = False
    impassable: Annotated[bool, Switch("Impassable", help="A square holds only one such piece")] = False
    throwable: Annotated[bool, Switch("Can be thrown", help="If not, a tornado is said to move it")] = False
    must_exist: Annotated[bool, Switch("Must exist", help="It is never destroyed, and lands somewhere legal")] = False
    x: Annotated[int | None, _along("Across (x)", "Anywhere", "Square")] = None
    y: Annotated[int | None, _along("Up (y)", "Anywhere", "Square")] = None
    notes: Annotated[str, Text("Notes", lines=True, most=20_000, aliases=("note", "comments"))] = ""

    def shows(self, key: str) -> bool:
        if key in ("points", "airspeeder"):
            return self.kind.scores
        return self.kind == PieceKind.OTHER or key not in ("impassable", "throwable", "must_exist")


class PieceForm(PieceSheet, frozen=True, kw_only=True):
    """A piece that is only on one grid, without what belongs to a roster."""

    def shows(self, key: str) -> bool:
        return key == "name" or (key not in (*Sheet.slots(), "notes") and super().shows(key))


class Where(Form, frozen=True, kw_only=True):
    x: Annotated[int, _along("Across (x)")] = 1
    y: Annotated[int, _along("Up (y)")] = 1


class Size(Form, frozen=True, kw_only=True):
    width: Annotated[int, _along("Width")] = 20
    height: Annotated[int, _along("Height")] = 20


class Weather(Form, frozen=True, kw_only=True):
    wind: Annotated[Wind, WIND] = Wind.GALE
    roll_wind: Annotated[bool, ROLLED] = False
    single_roll: Annotated[bool, SINGLE] = False


class Setup(Size, frozen=True, kw_only=True):
    wind: Annotated[Wind, WIND] = Wind.GALE
    roll_wind: Annotated[bool, ROLLED] = False
    single_roll: Annotated[bool, SINGLE] = False
    days: Annotated[int, Number("Days", low=1, high=MOST_DAYS, help="How far bots play, and a forecast looks")] = 30
