"""A closed formula for a duel in which the hero can only attack, which is a race to land enough blows."""

from claysim.rulesets.gamebook.fight import Fight
from claysim.rulesets.gamebook.odds.chances import ahead
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.terms import Terms
from claysim.rulesets.gamebook.wounds import attack_bonus

_USUAL = Terms()
_DAMAGE = int(_USUAL.damage)
_MOST_HEALTH = 500  # so that its table, which has the rest of the answers, is never too large


def is_duel(fight: Fight) -> bool:
    hero, foe = fight.fighters[0], fight.fighters[-1]
    if len(fight.fighters) > 2 or hero.spells or hero.items or hero.damage_bonus or hero.armour:
        return False
    usual = hero.terms == foe.terms == _USUAL and not (hero.luck and fight.preset == Preset.CLASSIC)
    return usual and max(hero.initial_health, hero.health, foe.health) <= _MOST_HEALTH


def chance(fight: Fight) -> float:
    """Return the chance to win, summed over the wounds that the hero takes first. Ties change nothing."""
    hero, foe = fight.fighters
    lead = attack_bonus(hero, foe) - foe.skill
    ours, theirs = ahead(lead), ahead(-lead)
    wins = ours / (ours + theirs)
    blows, total = -(-foe.health // _DAMAGE), 0.0
    term = wins**blows
    for wounds in range(-(-hero.health // _DAMAGE)):
        total += term
        term *= (1 - wins) * (blows + wounds) / (wounds + 1)
    return min(total, 1.0)
