"""The options of a Clay-O-Rama game."""

from enum import StrEnum
from typing import Annotated

from claysim.api import Form, Number, Pick, Switch


class Mode(StrEnum):
    ARENA = "arena"
    TABLE = "table"


class Skill(StrEnum):
    """How well a bot plays."""

    EASY = "easy"
    STEADY = "steady"
    SHARP = "sharp"


_BOTS = Pick(
    "Bots",
    among={skill: skill.capitalize() for skill in Skill},
    help="Easy bots hit the weakest. Steady ones go for the leader. Sharp ones also look ahead",
    each=True,
)
_MODE = Pick("Where", among={Mode.ARENA: "In the arena, on screen", Mode.TABLE: "At the table, with real clay"})
_RULINGS = Switch("Ask for each ruling", help="Without it, the arena takes the house figure")
_PATIENCE = Number(
    "Draw after quiet rounds",
    low=1,
    blank="Never",
    words={"never": None},
    help="A round is quiet if nobody's hit points reach a new low",
)


class Terms(Form, frozen=True, kw_only=True):
    mode: Annotated[Mode, _MODE] = Mode.ARENA
    secret: Annotated[bool, Switch("Secret powers", help="Players see a power only once it has been used")] = False
    campaign: Annotated[bool, Switch("Campaign", help="Kills are written on the sheets, and earn levels")] = True
    rulings: Annotated[bool, _RULINGS] = False
    patience: Annotated[int | None, _PATIENCE] = 20
    bots: Annotated[Skill, _BOTS] = Skill.EASY

    @property
    def refereed(self) -> bool:
        return self.rulings or self.mode == Mode.TABLE

    def shows(self, key: str) -> bool:
        return key != "rulings" or self.mode == Mode.ARENA
