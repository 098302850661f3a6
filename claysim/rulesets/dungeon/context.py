"""What every Dungeon rule is given: the fight, the dice table, and ways to roll, hurt and heal."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import ParamSpec

from msgspec.structs import replace

from claysim import dice
from claysim.api import Actor, Die, Line, Refused, Span, Table, Throw
from claysim.dice import MOST_DICE
from claysim.rulesets.dungeon import log
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter

P = ParamSpec("P")

_MOST_NAMED = 4


class TurnContext:
    """Rolls the dice of one action, which the tray shows together, and applies them to fighters."""

    def __init__(self, fight: Fight, table: Table, *, routine: bool = False, typed: bool = False) -> None:
        """With `typed`, what is logged before any roll clears the tray, whose dice are from an earlier turn."""
        self.fight, self.table = fight, table
        self._routine, self._typed, self._begun = routine, typed, False

    def tell(self, event: Callable[P, Line], *args: P.args, **kwargs: P.kwargs) -> None:
        """Log an event, keeping from the players the names of fighters that are hidden or disguised."""
        if not self.table.listening:
            return

        def worded() -> Line:
            told, unknown = event(*args, **kwargs), [me for me in self.fight.fighters if me.hidden or me.alias]
            told = log.masked(told, unknown) if unknown else told
            return replace(told, laid=()) if self._typed and not self._begun else told

        self.table.tell(worded)

    async def roll_unless(self, typed: int | None, text: str, by: Actor, purpose: str) -> Throw:
        """Return the total that was typed, or roll if there is none."""
        return await self.roll(text, by, purpose) if typed is None else Throw(typed)

    async def roll(self, text: str, by: Actor, purpose: str, *, secret: bool = False, faces: bool = False) -> Throw:
        if not (expression := dice.parse(text)).count:
            return Throw(expression.bonus)
        together, self._begun = self._begun, True
        return await self.table.roll(
            text, by=by, purpose=purpose, together=together, routine=self._routine, secret=secret, faces_matter=faces
        )

    async def roll_each(
        self, wanted: Sequence[tuple[Fighter, str]], purpose: str, *, secret: bool = False
    ) -> list[Throw]:
        """Roll each fighter's dice and return the throws. Identical dice on one side are asked for as one handful."""
        if not wanted:
            return []
        if len(wanted) == 1:
            return [await self.roll(wanted[0][1], wanted[0][0], purpose, secret=secret)]
        handfuls: dict[tuple[int, str], list[int]] = {}
        for at, (me, text) in enumerate(wanted):
            handfuls.setdefault((me.side, text), []).append(at)
        throws = [Throw(0)] * len(wanted)
        for (_, text), places in handfuls.items():
            most = MOST_DICE // max(dice.parse(text).count, 1)
            for some in (places[first : first + most] for first in range(0, len(places), most)):
                thrown = await self._handful(text, [wanted[at][0] for at in some], purpose, secret)
                for at, throw in zip(some, thrown, strict=True):
                    throws[at] = throw
        return throws

    async def saves(
        self, victims: Sequence[Fighter], against: str, bonus: int = 0, typed: Sequence[int] = ()
    ) -> list[Fighter]:
        """Roll a saving throw for each victim, unless the faces were typed, and return those who fail."""
        wanted = [(me, "1d20") for me in victims]
        throws = [*map(typed_d20, typed)] or await self.roll_each(wanted, f"a save against {against}")
        rolled = [(me, throw, me.save_against(against) - bonus) for me, throw in zip(victims, throws, strict=True)]
        for me, throw, needs in rolled:
            self.tell(log.save, me, throw, needs, against)
        return [me for me, throw, needs in rolled if throw.total < needs]

    def hurt(self, me: Fighter, damage: int, *why: Span) -> None:
        before, me.hp = me.hp, max(me.hp - damage, 0)
        self.tell(log.wound, why, me, before)

    def heal(self, me: Fighter, points: int, *why: Span) -> None:
        self.hurt(me, -max(min(points, me.full - me.hp), 0), *why)

    async def _handful(self, text: str, rollers: Sequence[Fighter], purpose: str, secret: bool) -> list[Throw]:
        expression = dice.parse(text)
        if len(rollers) == 1 or not expression.count:
            return [await self.roll(text, rollers[0], purpose, secret=secret)] * len(rollers)
        names = list(dict.fromkeys(me.name for me in rollers))
        by: Actor = rollers[0] if len(names) == 1 else self.fight.band(rollers[0].side)
        if len(names) > 1:
            purpose += f" ({', '.join(names) if len(names) <= _MOST_NAMED else f'{names[0]} to {names[-1]}'})"
        thrown = await self.roll(_many(text, len(rollers)), by, purpose, secret=secret, faces=True)
        if text == "1d20":
            return [Throw(die.face, (die,)) for die in thrown.dice]
        face = dice.scripted(thrown.faces)
        if len(expression.pools) == 1:
            return [expression.roll(face) for _ in rollers]
        pools = [[[face(pool.sides) for _ in range(pool.count)] for _ in rollers] for pool in expression.pools]
        return [expression.roll(dice.scripted(chain(*own))) for own in zip(*pools, strict=True)]


def typed_d20(face: int) -> Throw:
    if not 1 <= face <= 20:
        raise Refused(f"A d20 cannot show {face}. Type its face, or the result in words, such as “hit 6”.")
    return Throw(face, (Die(20, face),))


@lru_cache(maxsize=1024)
def _many(text: str, times: int) -> str:
    return "+".join(f"{pool.count * times}d{pool.sides}" for pool in dice.parse(text).pools)
