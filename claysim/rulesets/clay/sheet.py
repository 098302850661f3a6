"""A Claydonian's sheet: the model as the referee describes it, and the scores that follow from that."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from claysim.api import BadFields, Figure, Number, Refused, Sheet, Switch, Text, counted, quoted
from claysim.rulesets.clay import can, parts
from claysim.rulesets.clay.parts import LIMBS, MISSILES, Limb, LimbRow, MissileRow
from claysim.rulesets.clay.power_names import POWER, PowerName, Talent

SCULPTING_MINUTES = 20
FULL_CAN = 50  # hit points
MOST_HIT_POINTS = 999


@dataclass(frozen=True, eq=False, kw_only=True)
class PercentField(Number):
    def read(self, text: str) -> int | None:
        """Read a percentage, also as a spreadsheet holds it: 0.75 for 75%."""
        if fraction := re.fullmatch(r"0?[.,](\d\d?)0*", text.strip()):
            text = fraction[1].ljust(2, "0")
        return super().read(text.strip().removesuffix("%"))


@dataclass(frozen=True, eq=False, kw_only=True)
class LevelsField(Text):
    def read(self, text: str) -> str:
        steps = re.split(r"\s*[;,]\s*|\s+", super().read(text))
        if not all(re.fullmatch(r"[1-9]\d{0,3}", step) for step in steps):
            raise Refused(f"{quoted(text)} is not a list of kills, such as 1; 3; 6")
        if list(map(int, steps)) != sorted(set(map(int, steps))):
            raise Refused(f"{quoted(text)} must rise from each level to the next")
        return "; ".join(steps)


LEGS = Number("Legs", high=99, help="Wheels and tails count, if it moves on them", section="Body")
MOVE = Number("Move", high=12, blank="By its legs", section="The referee's own figures", help="In spans")
ATTACKS = Number("Attacks", high=8, blank="By its limbs", section="The referee's own figures")
POWER_NAME = Text("The power's name", most=40, section="Body")
POWER_TEXT = Text("What the power does", most=400, lines=True)
_HIT_POINTS = Number(
    "Hit points", low=1, high=MOST_HIT_POINTS, blank="By its share", section=MOVE.section, aliases=("health",)
)
_SHARE = PercentField(
    "Share of the can, %",
    low=1,
    high=100,
    blank="What is left",
    help="In the body. Left empty, it is what the missiles leave",
    section="Body",
)
_ONE_CAN = Switch(
    "Sculpted from one can (house)", help="Legs and limbs take clay from the body, as missiles do", section="Body"
)
_STATUE = Switch("Dried into a statue", help="It stands on the shelf, and fights no more", section="Campaign")
_LEVELS = LevelsField("Kills for each level (house)", section="Campaign", help="For level 2, level 3 and so on")


class Claydonian(Sheet, frozen=True, kw_only=True):
    colour: Annotated[
        str, Text("Colour", most=40, aliases=("color", "clay"), help="A name, or #rrggbb", section="Body")
    ] = ""
    legs: Annotated[int, LEGS] = 0
    limbs: Annotated[tuple[LimbRow, ...], LIMBS] = ()
    missiles: Annotated[tuple[MissileRow, ...], MISSILES] = ()
    share: Annotated[int | None, _SHARE] = None
    one_can: Annotated[bool, _ONE_CAN] = False
    power: Annotated[PowerName, POWER] = PowerName.ROLLED
    power_name: Annotated[str, POWER_NAME] = ""
    power_text: Annotated[str, POWER_TEXT] = ""
    own_move: Annotated[int | None, MOVE] = None
    own_attacks: Annotated[int | None, ATTACKS] = None
    own_hp: Annotated[int | None, _HIT_POINTS] = None
    kills: Annotated[int, Number("Enemies destroyed", high=99_999, section="Campaign")] = 0
    games: Annotated[int, Number("Games played", high=99_999, section="Campaign")] = 0
    wins: Annotated[int, Number("Games won", high=99_999, section="Campaign")] = 0
    fallen: Annotated[bool, Switch("Destroyed in its last game", section="Campaign")] = False
    statue: Annotated[bool, _STATUE] = False
    levels: Annotated[str, _LEVELS] = "1; 3; 6; 10; 15"
    level_hp: Annotated[int, Number("Hit points a level (house)", high=50, section="Campaign")] = 5
    notes: Annotated[str, Text("Notes", lines=True, most=20_000, aliases=("note", "comments"))] = ""

    @property
    def talent(self) -> Talent:
        return Talent(self.power, self.power_name, self.power_text) if self.shows("power_name") else Talent(self.power)

    @property
    def spans(self) -> int:
        return parts.stride(self.legs) if self.own_move is None else self.own_move

    @property
    def strikes(self) -> list[Limb]:
        return parts.strikes(parts.limbs_of(self.limbs), self.own_attacks)

    @property
    def body_share(self) -> int:
        """The percentage of the can that is in the body, and gives it hit points."""
        left = 100 - sum(row.name.cost * row.count for row in self.missiles)
        if self.one_can:
            return left - can.shape_cost(self.legs, parts.limbs_of(self.limbs))
        return left if self.share is None else self.share

    @property
    def ladder(self) -> list[int]:
        return [int(kills) for kills in self.levels.split(";")]

    @property
    def level(self) -> int:
        return 1 + sum(self.kills >= kills for kills in self.ladder)

    @property
    def to_next_level(self) -> str:
        to_go = next((kills - self.kills for kills in self.ladder if kills > self.kills), 0)
        return f"{counted(to_go, 'kill')} to go" if to_go else "the highest"

    @property
    def hit_points(self) -> int:
        if self.own_hp is not None:
            return self.own_hp
        return min(max((FULL_CAN * self.body_share + 50) // 100, 1) + (self.level - 1) * self.level_hp, MOST_HIT_POINTS)

    @classmethod
    def figures(cls) -> tuple[Figure, ...]:
        labels = {"move": "Move", "attacks": "Attacks", "hp": "Hit points", "level": "Level"}
        return tuple(Figure(key, label) for key, label in labels.items())

    def derived(self) -> dict[str, str]:
        figures = {"move": self.spans, "attacks": len(self.strikes), "hp": self.hit_points, "level": self.level}
        return {column: str(figure) for column, figure in figures.items()}

    def shows(self, key: str) -> bool:
        if key == "share":
            return not self.one_can
        return self.power == PowerName.MADE_UP or key not in ("power_name", "power_text")

    def _checked(self) -> Self:
        if self.body_share < 1:
            why = f"take {100 - self.body_share}% of the can, which leaves no body"
            raise BadFields({"limbs": f"with the legs and missiles, they {why}"} if self.one_can else {"missiles": why})
        return super()._checked()
