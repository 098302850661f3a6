"""The rules of a fight restated as probabilities, for the solver. Tests check that they agree with rules.py."""

from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from claysim.rulesets.gamebook.fight import Blow, ClashResult
from claysim.rulesets.gamebook.gear import Effect, Magic
from claysim.rulesets.gamebook.odds import chances, positions
from claysim.rulesets.gamebook.odds.positions import BEATEN, Due, Event, FightSetup, Foe, Position, Use
from claysim.rulesets.gamebook.rules import MISCAST
from claysim.rulesets.gamebook.sheet import MOST_SCORE
from claysim.rulesets.gamebook.terms import FoeOrder, Who
from claysim.rulesets.gamebook.wounds import with_luck

# Both are too small to show in any figure. One makes a hero who cannot win try to survive, the other spares items.
DRAW = 1e-12
_SPARING = 1 - 1e-11

Path = tuple[float, int, Position]  # its chance, the change in the hero's health, and where it leads


class Option(NamedTuple):
    move: Hashable  # its id; for an item, its `Use`
    paths: list[Path]
    preference: float = 0  # settles a tie between moves that win as often
    takes_round: bool = False


_LAST_RESORT = -1
_AT_ONCE = float("inf")  # escape only ties with fighting on when the fight is lost


class Turns:
    """Lists the moves from a position, and where each leads with what chance."""

    def __init__(self, setup: FightSetup) -> None:
        self.setup = setup
        self._terms = [terms for _, terms in setup.foes]
        self._queue = setup.terms.foes == FoeOrder.QUEUE
        self._last_round = positions.last_round(setup.terms)
        self._floors = any(terms.stops_at or terms.wounds for terms in self._terms)

    def facing(self, pos: Position) -> list[int]:
        standing = [number for number, foe in enumerate(pos.foes) if foe.health]
        return standing[:1] if self._queue else standing

    def floor(self, pos: Position, facing: list[int]) -> int:
        """Return the health at or below which the hero is beaten."""
        floor = 0
        for number in facing if self._floors else ():
            terms = self._terms[number]
            worn_down = 0 < (terms.wounds or 0) <= pos.foes[number].wounds_dealt
            floor = max(floor, self.setup.full_health if worn_down else terms.stops_at or 0)
        return floor

    def worth(self, pos: Position, facing: list[int]) -> float | None:
        """Return what the fight is worth to an unbeaten hero if it ends here, or None if it goes on."""
        if pos.due:
            return DRAW if pos.due[0][0] is Event.GONE else None
        if not facing:
            return 1.0
        return DRAW if self.setup.terms.rounds and pos.round > self.setup.terms.rounds else None

    def options(self, pos: Position, facing: list[int]) -> list[Option]:
        if pos.due:
            return self._mid_turn(pos, facing)
        for number in facing:
            if pos.foes[number].opens:
                result = ClashResult.WOUNDS_FOE if self._terms[number].opening == Who.HERO else ClashResult.WOUNDS_HERO
                engaged = _with_foe(pos, number, replace(pos.foes[number], opens=False))
                return [Option("", self._settle(replace(engaged, due=((result, number, 0),)), 1.0))]
        alone = len(facing) == 1
        options = [self._attack(pos, "attack" if alone else f"attack:{foe + 1}", foe, facing) for foe in facing]
        for number, spell in enumerate(self.setup.spells):
            aiming = replace(pos, due=((Event.CAST, None, number),))
            paths = self._spell(pos, number, facing[0], facing) if alone else [(1.0, 0, aiming)]
            dealt = min(spell.amount, max(foe.health for foe in pos.foes)) / 3 if spell.effect == Magic.DEALS else 0
            options.append(Option(f"cast:{spell.name}", paths, _preference(dealt, MISCAST * 25 / 36), True))
        for use, _ in pos.kit.items:
            options.append(Option(use, self._use(pos, use, facing), _LAST_RESORT))
        if self.setup.terms.escape is not None and pos.round > self.setup.terms.escape:
            fleeing = replace(
                pos, due=((Event.BLOW_ON_HERO, None, self.setup.terms.escape_cost), (Event.GONE, None, 0))
            )
            options.append(Option("escape", self._settle(fleeing, 1.0), _AT_ONCE))
        return options

    def _mid_turn(self, pos: Position, facing: list[int]) -> list[Option]:
        event, number, amount = pos.due[0]
        if event is Event.CAST:
            return [Option(f"at:{foe + 1}", self._spell(pos, amount, foe, facing)) for foe in facing]
        if event is Event.THROW:
            spent = replace(self._spend(pos, (Effect.DEALS, amount)), due=())
            return [Option(f"at:{foe + 1}", [(1.0, 0, self._hurt(spent, foe, amount))]) for foe in facing]
        if not self._may_test(pos):
            return [Option("", self._settle(pos, 1.0))]
        tested = replace(pos, luck=pos.luck - 1, luck_tested=True)
        blow, chance = Blow(int(event is Event.BLOW_ON_FOE), number, amount), chances.lucky(pos.luck)
        tests = [self._land(tested, with_luck(blow, lucky=True), chance)] if chance else []
        tests += [self._land(tested, with_luck(blow, lucky=False), 1 - chance)] if chance < 1 else []
        return [Option("stand", [self._land(pos, amount, 1.0)]), Option("test", tests, _LAST_RESORT)]

    def _may_test(self, pos: Position) -> bool:
        blow = pos.due[0][0] in (Event.BLOW_ON_FOE, Event.BLOW_ON_HERO)
        return blow and self.setup.classic and pos.luck > 0 and not pos.luck_tested

    def _attack(self, pos: Position, move: str, target: int, facing: list[int]) -> Option:
        paths = self._exchange(self._next_round(pos), target, facing, 1.0)
        if len(facing) == 1 and not self.setup.spells:
            return Option(move, paths, 0, True)
        terms, odds = self._terms[target], chances.clashes((self._rival(pos, target, target),), True)
        dealt = odds.get((ClashResult.WOUNDS_FOE,), 0) * max(_mean(terms.damage) + pos.kit.damage_bonus, 0)
        dealt += odds.get((ClashResult.KILLS_FOE,), 0) * pos.foes[target].health
        taken = odds.get((ClashResult.WOUNDS_HERO,), 0) * _mean(terms.foe_damage)
        return Option(move, paths, _preference(dealt, taken), True)

    def _next_round(self, pos: Position) -> Position:
        return replace(pos, round=pos.round + 1) if pos.round < self._last_round else pos

    def _rival(self, pos: Position, foe: int, target: int | None) -> chances.Rival:
        skill, terms = self.setup.foes[foe]
        lead = pos.kit.attack + terms.bonus - skill - terms.foe_bonus
        return lead, foe == target, terms.doubles == Who.FOE, foe == target and terms.doubles == Who.HERO

    def _exchange(self, pos: Position, target: int | None, foes: list[int], chance: float) -> list[Path]:
        rivals = tuple([self._rival(pos, foe, target) for foe in foes])
        paths = []
        for results, share in chances.clashes(rivals, self.setup.terms.foes == FoeOrder.ONE_ROLL).items():
            due = [(each, foe, 0) for each, foe in zip(results, foes, strict=True) if each is not ClashResult.MISS]
            paths += self._settle(replace(pos, due=tuple(due)), chance * share)
        return paths

    def _spell(self, pos: Position, number: int, target: int, facing: list[int]) -> list[Path]:
        spell = self.setup.spells[number]
        others: tuple[Due, ...] = ((Event.EXCHANGE, target, 0),) if len(facing) > 1 else ()
        pos = replace(self._next_round(pos), due=others)
        return [
            (chance, 0, self._hurt(pos, target, sixes * spell.amount))
            if sixes and spell.effect == Magic.DEALS
            else (chance, sixes * spell.amount if sixes else -MISCAST, pos)
            for sixes, chance in chances.SIXES
        ]

    def _use(self, pos: Position, use: Use, facing: list[int]) -> list[Path]:
        effect, amount = use
        if effect == Effect.DEALS and len(facing) > 1:
            return [(_SPARING, 0, replace(pos, due=((Event.THROW, None, amount),)))]
        pos = self._spend(pos, use)
        if effect == Effect.DEALS:
            pos = self._hurt(pos, facing[0], amount)
        healed = self.setup.full_health if effect == Effect.HEALS_FULLY else amount if effect == Effect.HEALS else 0
        return [(_SPARING, healed, pos)]

    def _spend(self, pos: Position, use: Use) -> Position:
        """Return the position after one of an item is used up, with its effect on the hero's scores."""
        (effect, amount), kit, counts = use, pos.kit, dict(pos.kit.items)
        if use in counts:
            counts[use] -= 1
        restored = kit.lost_skill if effect == Effect.SKILL else 0
        initial_luck = min(kit.initial_luck + (effect == Effect.FORTUNE), MOST_SCORE)
        attack = kit.attack + restored + (amount if effect == Effect.ATTACK else 0)
        damage = kit.damage_bonus + (amount if effect == Effect.DAMAGE else 0)
        return replace(
            pos,
            kit=positions.make_kit(attack, kit.lost_skill - restored, damage, initial_luck, counts),
            luck=initial_luck if effect == Effect.FORTUNE else pos.luck,
        )

    def _settle(self, pos: Position, chance: float) -> list[Path]:
        """Play out what is due, as far as the next choice or change of health."""
        if not pos.due or self._may_test(pos):
            return [(chance, 0, pos)]
        event, number, amount = pos.due[0]
        if number is None or event is Event.BLOW_ON_HERO or event is Event.BLOW_ON_FOE:
            return [self._land(pos, amount, chance)]
        terms, rest = self._terms[number], pos.due[1:]
        if event is ClashResult.WOUNDS_FOE or event is ClashResult.WOUNDS_HERO:
            on_foe = event is ClashResult.WOUNDS_FOE
            blow, bonus = (Event.BLOW_ON_FOE, pos.kit.damage_bonus) if on_foe else (Event.BLOW_ON_HERO, 0)
            paths = []
            for damage, share in chances.damages(terms.damage if on_foe else terms.foe_damage):
                wounded = replace(pos, due=((blow, number, max(damage + bonus, 0)), *rest))
                paths += self._settle(wounded, chance * share)
            return paths
        pos = _then(pos, rest)
        if event is Event.EXCHANGE:
            return self._exchange(pos, None, [foe for foe in self.facing(pos) if foe != number], chance)
        if event is ClashResult.KILLS_FOE:
            return [(chance, 0, _with_foe(pos, number, BEATEN))]
        if event is ClashResult.KILLS_HERO:
            return [(chance, -self.setup.full_health, replace(pos, due=()))]
        spared = chances.lucky(pos.luck)
        pos = replace(pos, luck=max(pos.luck - self.setup.classic, 0))
        paths = [(chance * spared, 0, pos), (chance * (1 - spared), -terms.poison, pos)]
        return [path for path in paths if path[0]]

    def _land(self, pos: Position, damage: int, chance: float) -> Path:
        (event, number, _), rest = pos.due[0], pos.due[1:]
        if number is None:
            return chance, -damage, _then(pos, rest)
        if event is Event.BLOW_ON_FOE:
            return chance, 0, self._hurt(_then(pos, rest), number, damage, wounds=1)
        terms, foe = self._terms[number], pos.foes[number]
        if terms.wounds:
            pos = _with_foe(pos, number, replace(foe, wounds_dealt=foe.wounds_dealt + 1))
        return chance, -damage, _then(pos, ((Event.POISON, number, 0), *rest) if terms.poison else rest)

    def _hurt(self, pos: Position, number: int, damage: int, wounds: int = 0) -> Position:
        terms, foe = self._terms[number], pos.foes[number]
        health, taken = foe.health - damage, foe.wounds_taken + wounds if terms.foe_wounds else 0
        beaten = health <= (terms.foe_stops_at or 0) or taken == terms.foe_wounds
        return _with_foe(pos, number, BEATEN if beaten else Foe(health, taken, foe.wounds_dealt, foe.opens))


def _then(pos: Position, due: tuple[Due, ...]) -> Position:
    return replace(pos, due=due, luck_tested=pos.luck_tested and bool(due))


def _with_foe(pos: Position, number: int, foe: Foe) -> Position:
    return replace(pos, foes=(*pos.foes[:number], foe, *pos.foes[number + 1 :]))


def _mean(amount: str) -> float:
    return sum(max(damage, 0) * chance for damage, chance in chances.damages(amount))


def _preference(dealt: float, taken: float) -> float:
    """Score a move by damage dealt for health lost. One that deals none scores least, so no bot heals for ever."""
    return dealt / (taken + 0.01)
