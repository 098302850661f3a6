"""A boxer's form, and the numbers that a referee may change."""

from enum import StrEnum
from typing import Annotated

from claysim.api import Form, Number, Pick, Sheet, Text

MOST_HIT_POINTS = 10_000
WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}  # to throw each total with two dice, out of 36


class Ability(StrEnum):
    HEAL = "heal"
    RAGE = "rage"
    MEGA_PUNCH = "mega punch"
    DEFEND = "defend"


ABILITY = Pick(
    "Special ability",
    among={ability: ability.capitalize() for ability in Ability},
    spellings={"maga punch": Ability.MEGA_PUNCH},
    help="Used on every roll of 12",
    aliases=("special", "specialty", "speciality", "power"),
    listed=True,
)


class Boxer(Sheet, frozen=True, kw_only=True):
    age: Annotated[str, Text("Age", often_a_number=True)] = ""
    gender: Annotated[str, Text("Gender", aliases=("sex",))] = ""
    clothes: Annotated[
        str, Text("Clothes colour", aliases=("clothes color", "clothing", "clothing color", "colour", "color"))
    ] = ""
    birthplace: Annotated[str, Text("Place of birth", aliases=("born", "born in", "from"))] = ""
    ability: Annotated[Ability, ABILITY]
    notes: Annotated[str, Text("Notes", lines=True, most=20_000, aliases=("note", "comments"))] = ""


MOVES = {
    2: "Mega punch",
    3: "Big punch",
    4: "Punch",
    5: "Mega kick",
    6: "Kick",
    7: "Slash",
    8: "Kick",
    9: "Mega kick",
    10: "Punch",
    11: "Big punch",
}


def _move(roll: int) -> Number:
    return Number(f"{roll} · {MOVES[roll]}", high=MOST_HIT_POINTS, section="Damage of each roll")


def _ability(label: str, blank: str = "") -> Number:
    return Number(label, high=MOST_HIT_POINTS, section="Special abilities", blank=blank)


class HouseRules(Form, frozen=True, kw_only=True):
    hit_points: Annotated[int, Number("Starting hit points", low=1, high=MOST_HIT_POINTS, aliases=("hp",))] = 150
    damage_2: Annotated[int, _move(2)] = 50
    damage_3: Annotated[int, _move(3)] = 35
    damage_4: Annotated[int, _move(4)] = 30
    damage_5: Annotated[int, _move(5)] = 25
    damage_6: Annotated[int, _move(6)] = 20
    damage_7: Annotated[int, _move(7)] = 10
    damage_8: Annotated[int, _move(8)] = 20
    damage_9: Annotated[int, _move(9)] = 25
    damage_10: Annotated[int, _move(10)] = 30
    damage_11: Annotated[int, _move(11)] = 35
    heal_to: Annotated[int | None, _ability("Heal back to", blank="Full")] = None
    mega_punch: Annotated[int, _ability("Mega punch damage")] = 50
    rage: Annotated[int, _ability("Rage damage")] = 70
    rage_self: Annotated[int, _ability("Rage damage to self")] = 70
    rage_backfires: Annotated[int, Number("Rage backfires up to", low=1, high=12, section="Special abilities")] = 6

    def damage(self, roll: int) -> int:
        damage: int = getattr(self, f"damage_{roll}")
        return damage

    @property
    def healed(self) -> int:
        return self.hit_points if self.heal_to is None else self.heal_to
