"""The options of a Dungeon fight, including the optional rules."""

from enum import StrEnum
from typing import Annotated

from claysim.api import Form, Number, Pick, Switch, Text
from claysim.rulesets.dungeon.tables import DECKS, EDITIONS, Edition


class Initiative(StrEnum):
    SIDES = "sides"
    EACH = "each"


class Poison(StrEnum):
    DEATH = "death"
    CONSTITUTION = "constitution"
    DAMAGE = "damage"


_INITIATIVE = {Initiative.SIDES: "A d6 a side", Initiative.EACH: "Each combatant"}
_POISON = {Poison.DEATH: "Save or die", Poison.CONSTITUTION: "By constitution", Poison.DAMAGE: "Damage until saved"}
_OPTIONAL = "Optional rules"


class Terms(Form, frozen=True, kw_only=True):
    initiative: Annotated[Initiative, Pick("Initiative", among=_INITIATIVE)] = Initiative.SIDES
    morale: Annotated[bool, Switch("Morale checks", help="At a side's first loss, and when half are down")] = True
    experience: Annotated[int, Number("Experience for 1 M", high=10_000)] = 10
    rounds: Annotated[int, Number("Draw after round", low=1, high=9_999)] = 100
    poison: Annotated[Poison, Pick("Poison", among=_POISON, section=_OPTIONAL)] = Poison.DEATH
    recited: Annotated[bool, Switch("Recited spells", section=_OPTIONAL)] = False
    gravity: Annotated[bool, Switch("Gravity", section=_OPTIONAL, help="Each sheet has a home deck")] = False
    deck: Annotated[int, Number("Deck of the fight", low=1, high=DECKS, section=_OPTIONAL)] = 9
    helm: Annotated[bool, Switch("Helm of Vision", section=_OPTIONAL, help="For those whose sheets wear it")] = False
    sunlight: Annotated[bool, Switch("Direct sunlight", section=_OPTIONAL)] = False
    competition: Annotated[
        bool, Switch("Competition", section=_OPTIONAL, help="Kills go on the scorecard of the party on the clock")
    ] = False
    time_up: Annotated[int, Number("Time is up at", high=999_999_999_999, help="In seconds since 1970")] = 0

    edition: Annotated[Edition | None, Pick("Edition", among=EDITIONS, blank="Each sheet's own")] = None
    title: Annotated[str, Text("Title", most=200)] = ""
    campaign: Annotated[str, Text("Campaign", help="In a campaign the referee awards the experience")] = ""

    def shows(self, key: str) -> bool:
        if key in ("time_up", "title", "campaign"):
            return False
        return {"deck": self.gravity, "sunlight": self.helm}.get(key, True)
