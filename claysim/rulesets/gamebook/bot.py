"""A heuristic bot that plays the hero in a fight too large to solve."""

from functools import cache

from claysim import dice
from claysim.api import Choice
from claysim.rulesets.gamebook import wounds
from claysim.rulesets.gamebook.fight import Blow, Fight, Fighter
from claysim.rulesets.gamebook.gear import Effect, Item, Magic
from claysim.rulesets.gamebook.rules import MISCAST

# A spell throws a third of a six on average, and none 25 times in 36.
_SIXES, _MISCASTS = 1 / 3, 25 / 36
_HEALING = (Effect.HEALS, Effect.HEALS_FULLY)


def heuristic_move(fight: Fight, choice: Choice) -> str:
    if fight.blow is not None:
        return "test" if _worth_luck(fight, fight.blow) else "stand"
    hero, facing = fight.champion, fight.facing()
    target = min(facing, key=lambda foe: foe.health)
    if fight.aiming:
        return f"at:{fight.place(target)}"
    offered = {move.id for move in choice.moves if not move.blocked}
    in_danger = hero.health <= sum(map(_worst_round, facing))
    for item in hero.items:
        wanted = in_danger and item.amount >= 0 if item.effect in _HEALING else _worth_using(hero, item)
        if wanted and f"use:{item.name}" in offered:
            return f"use:{item.name}"
    spells = [spell for spell in hero.spells if f"cast:{spell.name}" in offered]
    for spell in spells if len(facing) == 1 else ():
        gains = (
            _SIXES * spell.amount > _MISCASTS * MISCAST + spell.cost
            and hero.health + spell.amount <= hero.initial_health
        )
        if spell.effect == Magic.HEALS and gains:
            return f"cast:{spell.name}"
    # Take whichever deals most for each point of health that it costs.
    margin = wounds.attack_bonus(hero, target) - target.skill - target.terms.foe_bonus
    dealt = _chance_to_win_round(margin) * max(_mean(target.terms.damage) + hero.damage_bonus, 0)
    taken = _chance_to_win_round(-margin) * _mean(target.terms.foe_damage)
    best, rate = "attack" if "attack" in offered else f"attack:{fight.place(target)}", dealt / max(taken, 1e-9)
    for spell in spells:
        spell_rate = _SIXES * min(spell.amount, target.health) / (_MISCASTS * MISCAST + spell.cost)
        if spell.effect == Magic.DEALS and spell_rate > rate:
            best, rate = f"cast:{spell.name}", spell_rate
    return best


def _worth_using(hero: Fighter, item: Item) -> bool:
    if item.effect == Effect.FORTUNE:
        return hero.luck < 7
    return item.effect == Effect.SKILL or item.amount > 0


def _worst_round(foe: Fighter) -> int:
    blow = dice.parse(foe.terms.foe_damage)
    return max(blow.high or 2 * blow.low, MISCAST) + foe.terms.poison + (foe.terms.stops_at or 0)


def _worth_luck(fight: Fight, blow: Blow) -> bool:
    victim = fight.fighters[blow.victim]
    if blow.victim == 0:
        return wounds.with_luck(blow, lucky=True) < victim.health <= blow.damage
    return fight.hero.luck >= 8 and victim.health > blow.damage


@cache
def _chance_to_win_round(margin: int) -> float:
    return dice.distribution(dice.parse("2d6-2d6")).at_least(1 - margin)


@cache
def _mean(amount: str) -> float:
    """Approximate an average by the middle of the range, which is fast however many dice there are."""
    expression = dice.parse(amount)
    return (expression.low + (expression.high or 7 * expression.low)) / 2
