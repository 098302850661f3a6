"""The figures that are worked out for showing: a fighter's stat block, and what an adventurer needs to roll."""

from collections.abc import Iterable

from claysim.rulesets.dungeon import basic, tables
from claysim.rulesets.dungeon.arms import wielding
from claysim.rulesets.dungeon.entering import weapons_of
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.notation import armour, hit_dice
from claysim.rulesets.dungeon.options import damage_of
from claysim.rulesets.dungeon.sheet import StatBlock

ARMOURS = range(9, -1, -1)


def heading(fight: Fight, me: Fighter) -> str:
    if not me.is_monster:
        return f"{me.kind.capitalize()} {me.level:g}"
    dice = (me.profile.hd or f"{me.level:.3g}") + ("*" * me.profile.stars if me.basic else "")
    return f"HD {dice} · {fight.worth([me]):,.0f} XP"


def facts(me: Fighter) -> dict[str, str]:
    """Return a fighter's stat block by label, without what it does not have."""
    conditions = (each.name + (f" to round {each.until}" if each.until else "") for each in me.conditions)
    listed = {
        "Hit points": f"{me.hp} of {me.full}",
        "Armour class": f"{me.ac} [{armour.PIVOT - me.ac}]",
        "THAC0": str(me.needs + 2),
        "Attacks": me.damage if not me.weapons else ", ".join(f"{each.name} {each.damage}" for each in me.weapons),
        "Saves": basic.written_saves(me.saves) if me.saves else str(me.save),
        "Morale": str(me.morale or "Never breaks") if me.is_monster else "",
        "Move": me.profile.move,
        "Specials": "; ".join(filter(None, ("undead" if me.profile.undead else "", me.specials))),
        "Conditions": ", ".join(conditions),
        "Items": tallied((item.name, item.count) for item in me.items),
    }
    return {label: text for label, text in listed.items() if text}


def to_hit(sheet: StatBlock) -> dict[str, list[int]]:
    """Return what an adventurer needs on a d20 with each weapon, against each of `ARMOURS`."""
    scores = (sheet.strength, sheet.dexterity) if sheet.is_basic else (10, 10)
    bonuses = {f"{arm.name} {damage_of(arm, 0)}": arm.to_hit for arm in wielding(weapons_of(sheet), *scores)}
    low, high = (2, 20) if sheet.is_basic else (1, 99)
    return {
        name: [min(max(sheet.base_thac0 - bonus - ac, low), high) for ac in ARMOURS]
        for name, bonus in (bonuses or {"Unarmed": 0}).items()
    }


def saving_throws(sheet: StatBlock) -> dict[str, int]:
    if not sheet.five_saves:
        return {
            "Saving throw": sheet.save
            or tables.usual_save(hit_dice.parse(sheet.hd).level if sheet.is_monster and sheet.hd else sheet.level)
        }
    return {save.capitalize(): needs for save, needs in zip(basic.Save, sheet.five_saves, strict=True)}


def tallied(things: Iterable[tuple[str, int]]) -> str:
    return ", ".join(name if count == 1 else f"{name} × {count}" for name, count in things)
