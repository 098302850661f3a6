"""What a combatant can do with its turn. The list keeps its order for the whole fight, so that keys do too."""

from dataclasses import dataclass
from enum import Enum, auto

from claysim.rulesets.dungeon import arms, magic, meeting
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.gear import Effect
from claysim.rulesets.dungeon.tables import CharacterClass

_TURNING = "Turn undead"


class Use(Enum):
    WEAPON = auto()
    SPELL = auto()
    POTION = auto()
    TURNING = auto()


@dataclass(frozen=True)
class Option:
    use: Use
    index: int  # among the fighter's arms, spells or items
    name: str
    detail: str
    blocked: str = ""  # why it cannot be used
    several: bool = False  # it may have more than one target
    friendly: bool = False  # its target is usually a friend


def options(fight: Fight, me: Fighter, foe: Fighter | None = None) -> list[Option]:
    """List weapons, spells, potions and turning undead. A weapon's detail says what it needs against `foe`."""
    listed = [_weapon(fight, me, foe, at, arm) for at, arm in enumerate(arms.arms(me))]
    for at, spell in enumerate(me.spells):
        detail = f"{spell.left} left" if spell.effect == Effect.OTHER else f"{spell.amount} · {spell.left} left"
        blocked = "" if spell.left else f"{me.name} has no {spell.name} left today."
        several = spell.effect in (*magic.AREAS, Effect.HOLD, Effect.OTHER)
        listed.append(Option(Use.SPELL, at, spell.name, detail, blocked, several, spell.effect == Effect.HEAL))
    for at, item in enumerate(me.items):
        if item.heals:
            blocked = "" if item.count else f"{me.name} has no {item.name} left."
            listed.append(
                Option(Use.POTION, at, item.name, f"{item.heals} · {item.count} left", blocked, friendly=True)
            )
    if me.kind == CharacterClass.CLERIC:
        undead = meeting.undead_foes(fight, me)
        easiest = min((meeting.to_turn(me, each) for each in undead), default=None)
        detail = "none here" if easiest is None else meeting.turning_odds(easiest)
        listed.append(Option(Use.TURNING, 0, _TURNING, detail, several=True))
    return listed


def option_names(me: Fighter) -> list[str]:
    """List the names of `options`, without the work of describing them."""
    names = [arm.name for arm in arms.arms(me)] + [spell.name for spell in me.spells]
    names += [item.name for item in me.items if item.heals]
    return [*names, _TURNING] if me.kind == CharacterClass.CLERIC else names


def usual_option(me: Fighter) -> int | None:
    """Return the place of the weapon in hand, if there is one."""
    arm = arms.in_hand(me)
    return None if arm is None else arms.arms(me).index(arm)


def damage_of(arm: arms.Arm, bonus: int) -> str:
    total = arm.bonus + bonus
    each = [strike.damage + (f"{total:+}" if total else "") for strike in arm.strikes]
    return f"{len(each)} × {each[0]}" if len(each) > 1 and len(set(each)) == 1 else "/".join(each)


def _weapon(fight: Fight, me: Fighter, foe: Fighter | None, at: int, arm: arms.Arm) -> Option:
    parts = [] if foe is None else [f"{fight.needs(me, foe, arm.to_hit)} hits"]
    parts.append(damage_of(arm, me.bonus))
    blocked = ""
    if (shots := arms.ammunition(me, arm)) is not None:
        parts.append(f"{shots.count} left")
        blocked = "" if shots.count else f"{me.name} has no {shots.name.casefold()} left for the {arm.name.casefold()}."
    return Option(Use.WEAPON, at, arm.name, " · ".join(parts), blocked)
