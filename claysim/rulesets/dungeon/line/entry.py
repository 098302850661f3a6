"""What a typed line means, and what was selected on the screen when it was typed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from claysim.api import Form, Number, Text
from claysim.rulesets.dungeon import rules
from claysim.rulesets.dungeon.fight import MOST_FIGHTERS, Fight
from claysim.rulesets.dungeon.fighter import Fighter

LONGEST = 500
INITIATIVE_FIRST = "Initiative comes first. Press Enter to roll it, or Next to keep the order."


class Verb(StrEnum):
    """Each value is the id of a referee action, and its label in the Edit menu."""

    ATTACK = "Attack"
    USE = "Spell or item"
    LOOK = "Look up a spell"
    KILL = "Kill the helpless"
    KIND = "Attack together"
    SIDE = "Attack with the side"
    NEXT = "Next"
    PASS = "Pass the side"
    SURPRISE = "Surprise"
    REACTION = "Reaction"
    FLEE = "Flee"
    DAMAGE = "Damage"
    HEAL = "Healing"
    SET = "Correction"
    SAVE = "Saving throw"
    MORALE = "Morale check"
    AFFLICT = "Condition"
    LIFT = "Lift a condition"
    STANCE = "Stance"
    HIDE = "Hide"
    SHOW = "Show"
    RENAME = "Another name"
    NOTE = "Note"
    SELECT = "Select"  # it changes only what is selected on the screen


TAKES_A_TURN = (Verb.ATTACK, Verb.USE, Verb.LOOK, Verb.KILL, Verb.KIND, Verb.SIDE, Verb.NEXT, Verb.PASS)


@dataclass(frozen=True)
class Selection:
    """Who acts, with which of their options, and on whom. Whatever is left out takes its usual value."""

    actor: int | None = None
    option: int | None = None
    targets: tuple[int, ...] = ()

    def acting(self, fight: Fight) -> Fighter | None:
        """Return the chosen fighter, or one in the middle of its attacks, or the first whose turn it is."""
        if self.actor is not None:
            return fight.fighters[self.actor]
        ready = rules.due(fight)
        return next((me for me in ready if me.struck), ready[0] if ready else None)


@dataclass(frozen=True)
class TypedLine:
    verb: Verb
    actor: int | None = None
    option: int | None = None  # None for the weapon in hand
    targets: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()  # what real dice showed
    amount: str = ""  # of damage or healing, as a number or dice
    hit: bool | None = None  # where the player has done the sum
    bonus: int = 0
    words: str = ""


class LineForm(Form, frozen=True, kw_only=True):
    """A line and its selection, as a battle's record stores them."""

    text: Annotated[str, Text("Line", most=LONGEST)] = ""
    actor: Annotated[int | None, Number("Actor", high=MOST_FIGHTERS, blank="Whoever is next")] = None
    option: Annotated[int | None, Number("Option", blank="The weapon in hand")] = None
    targets: Annotated[str, Text("Targets", most=4 * MOST_FIGHTERS)] = ""

    @classmethod
    def of(cls, text: str, selection: Selection) -> Self:
        return cls(
            text=text, actor=selection.actor, option=selection.option, targets=" ".join(map(str, selection.targets))
        )

    @property
    def selection(self) -> Selection:
        return Selection(self.actor, self.option, tuple(map(int, self.targets.split())))
