"""The options of a gamebook fight. Most can also be set for one foe."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from claysim.api import Dice, Form, Number, Pick, Text
from claysim.rulesets.gamebook.companions import ROLES, Role
from claysim.rulesets.gamebook.presets import PRESETS, Preset
from claysim.rulesets.gamebook.sheet import MOST_HEALTH

MOST_ATTACKS = 9


class FoeOrder(StrEnum):
    QUEUE = "queue"
    TOGETHER = "together"
    ONE_ROLL = "one-roll"


class Who(StrEnum):
    NOBODY = "nobody"
    HERO = "hero"
    FOE = "foe"


_ORDERS = {FoeOrder.QUEUE: "One after another", FoeOrder.TOGETHER: "Together", FoeOrder.ONE_ROLL: "Together, one roll"}
_WHO = {who: who.capitalize() for who in Who}
_BLOWS, _PERILS, _ENDS = "Blows", "Perils", "The fight stops"


@dataclass(frozen=True, eq=False, kw_only=True)
class _Rounds(Number):
    """A number of rounds, which may also be written as `after 2` or `after 2 rounds`."""

    def read(self, text: str) -> int | None:
        worded = re.fullmatch(r"\s*(?:after\s*)?(?:round\s*)?(\d+)(?:\s*rounds?)?\s*", text, re.IGNORECASE)
        return super().read(worded[1] if worded else text)


def _bonus(label: str) -> Number:
    return Number(label, low=-20, high=20, section=_BLOWS, each=True, help="Added to attack strength")


def _stop(label: str, help: str, high: int) -> Number:
    return Number(label, low=1, high=high, section=_ENDS, each=True, blank="Never", help=help)


class Terms(Form, frozen=True, kw_only=True):
    preset: Annotated[Preset | None, Pick("Rules", among=PRESETS, blank="As on the sheet")] = None
    foes: Annotated[FoeOrder, Pick("Several foes", among=_ORDERS)] = FoeOrder.QUEUE
    escape: Annotated[
        int | None,
        _Rounds("Escape", words={"never": None, "always": 0}, help="never, always, or after 2"),
    ] = None
    escape_cost: Annotated[int, Number("Escape costs")] = 2
    companion: Annotated[str, Text("Companions", most=500, help="Names from the hero's sheet", aliases=("with",))] = ""
    role: Annotated[Role | None, Pick("Companions fight", among=ROLES, blank="As on the sheet", each=True)] = None
    bonus: Annotated[int, _bonus("Hero's attack bonus")] = 0
    foe_bonus: Annotated[int, _bonus("Foe's attack bonus")] = 0
    damage: Annotated[str, Dice("Hero's damage", section=_BLOWS, each=True, help="A number, or dice")] = "2"
    foe_damage: Annotated[str, Dice("Foe's damage", section=_BLOWS, each=True, help="A number, or dice")] = "2"
    attacks: Annotated[int, Number("Foe's attacks", low=1, high=MOST_ATTACKS, section=_BLOWS, each=True)] = 1
    poison: Annotated[
        int, Number("Poison", section=_PERILS, each=True, help="Extra damage on each wound, unless the hero is lucky")
    ] = 0
    doubles: Annotated[
        Who, Pick("Doubles kill, rolled by", among=_WHO, section=_PERILS, each=True, aliases=("doubles kill",))
    ] = Who.NOBODY
    opening: Annotated[Who, Pick("Free opening blow by", among=_WHO, section=_PERILS, each=True)] = Who.NOBODY
    foe_stops_at: Annotated[int | None, _stop("At foe's health", "The foe gives up at or below this", MOST_HEALTH)] = (
        None
    )
    stops_at: Annotated[int | None, _stop("At hero's health", "The hero loses at or below this", MOST_HEALTH)] = None
    foe_wounds: Annotated[int | None, _stop("At foe's wound no.", "The foe gives up at this wound", 999)] = None
    wounds: Annotated[int | None, _stop("At hero's wound no.", "The hero loses at this wound", 999)] = None
    rounds: Annotated[
        int | None, _Rounds("After round", low=1, section=_ENDS, blank="Never", help="Nobody wins if it lasts so long")
    ] = None

    def differences(self, usual: "Terms | None" = None) -> dict[str, str]:
        """Return the cells that differ from other terms, or from the defaults."""
        cells = (usual or Terms()).cells()
        return {key: text for key, text in self.cells().items() if text != cells[key]}

    def without_stops(self) -> "Terms":
        """Return the terms on which a stopped fight carries on: to the death, with no new opening blow."""
        stops = ("foe_stops_at", "stops_at", "foe_wounds", "wounds", "rounds")
        return self.but(opening=Who.NOBODY, **dict.fromkeys(stops))
