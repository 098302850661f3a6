"""The state of a Dungeon fight between turns."""

from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from claysim.rulesets.dungeon import tables
from claysim.rulesets.dungeon.fighter import PETRIFIED, Fighter, Gone, Stance
from claysim.rulesets.dungeon.terms import Terms

MOST_FIGHTERS = 400

_STANCE = attrgetter("stance")


class Band(NamedTuple):
    """A whole side as one actor, who is asked and named in the log when the side acts."""

    name: str
    side: int


class Fight(Struct, kw_only=True):
    terms: Terms
    fighters: list[Fighter] = []
    bands: list[str] = []  # what each side is called
    shaken: list[int] = []  # for each side, how many of its two morale checks are behind it
    round: int = 0
    order: list[int] = []  # who is yet to act this round: sides, or with initiative for each, places
    last_order: list[int] = []  # as this round began
    surprised: list[int] = []  # the sides that lose the next round

    def band(self, side: int) -> Band:
        return Band(self.bands[side], side)

    def members(self, side: int) -> list[Fighter]:
        return [each for each in self.fighters if each.side == side]

    def foes(self, side: int) -> list[Fighter]:
        """Return a side's enemies who can still fight back or, if there are none, the helpless ones."""
        able = [each for each in self.fighters if each.side != side and each.able]
        return able or [each for each in self.fighters if each.side != side and each.standing]

    @property
    def sides_left(self) -> set[int]:
        return {each.side for each in self.fighters if each.able}

    @property
    def contested(self) -> bool:
        """Whether two or more sides can still fight."""
        first = None
        for each in self.fighters:
            if each.side != first and each.able:
                if first is not None:
                    return True
                first = each.side
        return False

    def dazzled(self, me: Fighter) -> bool:
        """Return whether a monster faces the Helm of Vision in direct sunlight."""
        if not (self.terms.sunlight and me.is_monster):
            return False
        return any(each.helm and each.side != me.side and each.standing for each in self.fighters)

    def needs(self, me: Fighter, foe: Fighter, bonus: int = 0) -> int:
        """Return the d20 roll that `me` needs to hit `foe`, with a bonus for the weapon and the range."""
        needs = tables.against(me.needs, foe.ac) + max(me.gravity - foe.gravity, 0) + 2 * foe.helm
        if me.conditions or foe.conditions:
            if me.basic and not foe.able:
                return 1
            needs += sum(each.armour for each in foe.conditions) - sum(each.to_hit for each in me.conditions)
        needs += 3 * self.dazzled(me) - bonus
        return min(max(needs, 2), 20) if me.basic else needs

    def front_rank(self, fighters: list[Fighter]) -> list[Fighter]:
        """Leave out those who hold back, unless nobody else on their side can fight."""
        if Stance.HOLDS_BACK not in map(_STANCE, fighters):
            return fighters
        guarded = {each.side for each in self.fighters if each.able and each.stance != Stance.HOLDS_BACK}
        return [each for each in fighters if each.stance != Stance.HOLDS_BACK or each.side not in guarded]

    def aim(self) -> None:
        """Give each fighter without a target the foe that has the fewest attackers."""
        fighters, idle = self.fighters, []
        for me in fighters:
            if not me.able:
                me.target = None
            elif me.target is None or not fighters[me.target].standing:
                me.target = None
                idle.append(me)
        if not idle:
            return
        pressed = Counter(me.target for me in fighters)
        foes = {side: [foe.place for foe in self.front_rank(self.foes(side))] for side in {me.side for me in idle}}
        for me in idle:
            me.target = min(foes[me.side], key=pressed.__getitem__, default=None)
            pressed[me.target] += 1

    def stop_targeting(self, foe: Fighter) -> None:
        """Free those who face a fighter, so that `aim` turns them to one who is more of a threat."""
        for me in self.fighters:
            if me.target == foe.place:
                me.target = None

    def spoils(self, side: int) -> list[Fighter]:
        """Return the monsters that a side has killed, routed or left helpless."""
        beaten = (each for each in self.fighters if each.side != side and each.is_monster and not each.able)
        return [each for each in beaten if each.gone != Gone.REMOVED]

    def earners(self, side: int) -> list[Fighter]:
        members = self.members(side)
        if not any(each.able or each.gone == Gone.FLED for each in members):
            return []
        return [each for each in members if not each.is_monster and each.hp > 0 and not each.has(PETRIFIED)]

    def worth(self, monsters: list[Fighter]) -> float:
        """Return the experience that these monsters are worth in all."""
        marks = sum(each.worth for each in monsters if each.xp is None)
        return marks * self.terms.experience + sum(each.xp or 0 for each in monsters)

    def experience(self, side: int) -> int:
        """Return each surviving adventurer's share of a side's experience. It is 0 where the referee awards it."""
        if self.terms.campaign or not (earners := self.earners(side)):
            return 0
        return round(self.worth(self.spoils(side)) / len(earners))
