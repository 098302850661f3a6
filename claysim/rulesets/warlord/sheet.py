"""A warlord's sheet, and the ground that is fought over."""

from enum import StrEnum
from typing import Annotated

from claysim.api import Form, Number, Pick, Sheet, Switch, Text

MOST_ARMIES = 99
MOST_STAGES = 4  # in one missile


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"
    PURPLE = "purple"
    ORANGE = "orange"
    BLACK = "black"
    WHITE = "white"


class Terrain(StrEnum):
    OPEN = "open"
    CITY = "city"
    MOUNTAIN = "mountain"


class Scope(StrEnum):
    FRONT = "front"
    MAP = "map"


PAINTS = {
    Colour.RED: "#d9534a",
    Colour.BLUE: "#4f8ad0",
    Colour.GREEN: "#58b06a",
    Colour.YELLOW: "#e6bd62",
    Colour.PURPLE: "#b565c4",
    Colour.ORANGE: "#e8853c",
    Colour.BLACK: "#55505c",
    Colour.WHITE: "#f3ead8",
}
COLOUR = Pick("Colour", among={colour: colour.capitalize() for colour in Colour}, blank="Any", aliases=("color",))
MISSILES = Number(
    "Missile stages", help="Four make a missile, which flies one region for each", aliases=("stages",), listed=True
)
MODE = Pick("Game", among={Scope.FRONT: "A single front", Scope.MAP: "The whole map"})
TERRAIN = Pick(
    "Terrain",
    among={Terrain.OPEN: "Open ground", Terrain.CITY: "City", Terrain.MOUNTAIN: "Mountains"},
    help="No 1 against a city, and nothing above 3 against mountains",
)


class Warlord(Sheet, frozen=True, kw_only=True):
    colour: Annotated[Colour | None, COLOUR] = None
    armies: Annotated[int, Number("Armies", high=MOST_ARMIES, aliases=("army", "troops"), listed=True)]
    hostages: Annotated[int, Number("Hostages held", listed=True)] = 0
    missiles: Annotated[int, MISSILES] = 0
    notes: Annotated[str, Text("Notes", lines=True, most=20_000, aliases=("note", "comments"))] = ""

    @property
    def banner(self) -> Colour | None:
        """The sheet's colour, or else a colour in its name."""
        return self.colour or next((colour for colour in Colour if colour in self.name.casefold().split()), None)

    def derived(self) -> dict[str, str]:
        return {"ranges": "; ".join(map(str, ranges(self.missiles)))}


class Ground(Form, frozen=True, kw_only=True):
    terrain: Annotated[Terrain, TERRAIN] = Terrain.OPEN
    sea: Annotated[bool, Switch("By sea", help="The defender has two guesses")] = False

    def numbers(self, armies: int) -> range:
        """Return the numbers that an attacker may pick."""
        most = 3 if self.terrain == Terrain.MOUNTAIN else 6
        return range(2 if self.terrain == Terrain.CITY else 1, min(armies, most) + 1)

    def guesses(self, armies: int) -> int:
        return min(2 if self.sea else 1, len(self.numbers(armies)))


class WarOptions(Ground, frozen=True, kw_only=True):
    """The options of a battle."""

    mode: Annotated[Scope, MODE] = Scope.FRONT
    rounds: Annotated[int, Number("Rounds", low=1, high=100, help="Then the most cities win")] = 20

    def shows(self, key: str) -> bool:
        return key == "mode" or (key == "rounds") == (self.mode == Scope.MAP)


def ranges(stages: int) -> list[int]:
    """Return the range of each missile, when stages are built into the longest that they can be."""
    whole, spare = divmod(stages, MOST_STAGES)
    return [MOST_STAGES] * whole + ([spare] if spare else [])
