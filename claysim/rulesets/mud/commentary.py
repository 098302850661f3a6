"""A bout as a forum's referee posts it: a sentence for each move, and then how both boxers stand."""

from claysim.api import Line, Roll, Span, Strong, Throw, faces, line, who
from claysim.rulesets.mud.bout import BoxingMatch
from claysim.rulesets.mud.rules import SPECIAL
from claysim.rulesets.mud.sheet import MOVES, Ability


def of_roll(roll: Roll, throw: Throw, before: BoxingMatch, after: BoxingMatch) -> tuple[Line, ...] | None:
    if before.begins is None:
        return None
    boxer, raging = before.fighters[before.up], roll.purpose == "rage"
    thrown: tuple[Span, ...] = (faces(throw), f"= {throw.total}:") if throw.dice else (f"{throw.total}:",)
    if raging:
        return line(who(boxer), "throws again,", *thrown, *_rage(throw, before)), _status(after)
    if throw.total != SPECIAL:
        move = MOVES[throw.total].lower()
        told = "a", Strong(f"{move}{'!' if ' ' in move else '.'}"), *_blow(before, before.rules.damage(throw.total))
        return line(who(boxer), "throws", *thrown, *told), _status(after)
    special = line(who(boxer), "throws", *thrown, "the special ability,", *_special(before, after))
    return (special,) if boxer.ability == Ability.RAGE else (special, _status(after))


def _special(before: BoxingMatch, after: BoxingMatch) -> tuple[Span, ...]:
    boxer = after.fighters[before.up]
    named = Strong(f"{boxer.ability.capitalize()}!")
    match boxer.ability:
        case Ability.HEAL:
            healed = boxer.hit_points > before.fighters[before.up].hit_points
            return named, who(boxer), f"is back to {boxer.hit_points} hit points." if healed else "has nothing to heal."
        case Ability.MEGA_PUNCH:
            return named, *_blow(before, before.rules.mega_punch)
        case Ability.DEFEND:
            return named, "No harm is done, and", who(boxer), "cannot be hurt next turn."
        case Ability.RAGE:
            return (named,)


def _rage(throw: Throw, bout: BoxingMatch) -> tuple[Span, ...]:
    if throw.total <= bout.rules.rage_backfires:
        return "the rage", Strong("backfires!"), who(bout.fighters[bout.up]), f"takes {bout.rules.rage_self} damage."
    return "the rage", Strong("strikes home!"), *_blow(bout, bout.rules.rage)


def _blow(bout: BoxingMatch, damage: int) -> tuple[Span, ...]:
    target = bout.fighters[1 - bout.up]
    if target.defending:
        return "But", who(target), "is defending, and takes no damage."
    return who(target), f"takes {damage} damage."


def _status(bout: BoxingMatch) -> Line:
    return line("Status:", " · ".join(f"{corner.name} {corner.hit_points} HP" for corner in bout.fighters))
