"""Making a fighter from a sheet."""

from claysim.api import Refused, fold_label
from claysim.rulesets.dungeon import tables
from claysim.rulesets.dungeon.fighter import PETRIFIED, Condition, Fighter, Profile, Stance, afflictions, unfit
from claysim.rulesets.dungeon.notation import attacks, hit_dice
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import CharacterClass, Edition
from claysim.rulesets.dungeon.terms import Terms
from claysim.rulesets.dungeon.weapons import Weapon, flasks

_LONGEST_NOTES = 1_000  # every fighter has its own copy, which is saved with the fight


def as_played(sheet: StatBlock, terms: Terms) -> StatBlock:
    """Return a 1977 monster with Basic/Expert figures, if the fight is of that edition. Others stay as they are."""
    if terms.edition != Edition.BASIC or sheet.is_basic or not sheet.is_monster:
        return sheet
    return sheet.but(edition=Edition.BASIC, stars=sheet.counted_stars)


def experience_value(sheet: StatBlock) -> int | None:
    """Return what a monster is worth, or None if that follows from its M. One with no M goes by its hit dice."""
    if sheet.xp_value is not None:
        return sheet.xp_value
    return sheet.table_worth if sheet.is_basic or sheet.mark is None or sheet.mark.needs_judging else None


def weapons_of(sheet: StatBlock) -> tuple[Weapon, ...]:
    """List an adventurer's weapons. Where the damage is `this or that`, the sheet's bonuses go with one of them."""
    modes = attacks.parse(sheet.damage)
    names = [mode.attacks[0].name.removeprefix("weapon").strip().capitalize() for mode in modes]
    main = next((at for at, name in enumerate(names) if name and fold_label(name) in fold_label(sheet.weapon)), 0)
    parts = [part.strip() for part in sheet.weapon.replace(" or ", "/").replace(" and ", "/").split("/")]
    listed = []
    for at, (mode, name) in enumerate(zip(modes, names, strict=True)):
        own = parts[at] if len(parts) == len(modes) else sheet.weapon if at == main else ""
        name = (own if len(modes) == 1 else name) or name or own or ("Weapon" if at == main else f"Weapon {at + 1}")
        weapon = Weapon.named(name).but(damage=str(mode))
        if at == main:
            weapon = weapon.but(
                hit_bonus=sheet.hit_bonus, damage_bonus=sheet.damage_bonus, enchantment=sheet.enchantment
            )
        listed.append(weapon)
    return (*listed, *sheet.weapons)


def fighter_of(sheet: StatBlock, terms: Terms, *, name: str, side: int, place: int) -> Fighter:
    if sheet.ac is None or sheet.lacks:
        raise Refused(f"{sheet.name} has no {' or '.join(sheet.lacks)}. Fill that in on the sheet.")
    if why := unfit(sheet):
        raise Refused(f"{sheet.name} {why}. Mend that on the sheet, or undo the last fight.")
    ac, sheet = sheet.ac, as_played(sheet, terms)
    me = Fighter(
        name=name,
        side=side,
        place=place,
        kind=sheet.kind,
        hp=sheet.hp,
        full=sheet.max_hp,
        ac=ac,
        needs=sheet.base_thac0 - 2,
        damage=sheet.damage,
        level=sheet.level,
        save=0,
        strength=sheet.strength,
        constitution=sheet.constitution,
        alignment=sheet.alignment,
        gravity=tables.gravity(sheet.deck, terms.deck) if terms.gravity else 0,
        spells=sheet.spells,
        conditions=tuple(Condition(each, helpless=each == PETRIFIED) for each in afflictions(sheet)),
        profile=_profile(sheet),
        basic=sheet.is_basic or terms.edition == Edition.BASIC,
        saves=sheet.five_saves,
    )
    if (mark := sheet.mark) is not None:
        dice = hit_dice.parse(sheet.hd)
        me.hp = me.full = sheet.max_hp or round(dice.hit_points)
        me.unrolled = dice.dice if "d" in dice.dice and not sheet.max_hp else ""
        me.level, me.worth, me.xp = dice.level, mark.m, experience_value(sheet)
        me.specials, me.morale = sheet.all_specials, sheet.morale
    else:
        me.weapons, me.items = weapons_of(sheet), sheet.items
        if me.basic and me.weapons:
            me.weapons += tuple(
                flasks(item.name for item in me.items if not any(w.shoots(item.name) for w in me.weapons))
            )
        me.helm = terms.helm and sheet.helm and sheet.kind in tables.HELM_WEARERS
        me.stance = Stance.HOLDS_BACK if sheet.kind == CharacterClass.NORMAL_HUMAN else Stance.FIGHTS
    me.save = sheet.save or tables.usual_save(me.level)
    return me


def _profile(sheet: StatBlock) -> Profile:
    notes = (
        sheet.notes if len(sheet.notes) <= _LONGEST_NOTES else f"{sheet.notes[:_LONGEST_NOTES]}… (more on its sheet)"
    )
    if sheet.is_monster:
        return Profile(sheet.hd, sheet.counted_stars, sheet.is_undead, sheet.move, notes)
    return Profile(
        move=sheet.move, notes=notes, abilities=sheet.is_basic, dexterity=sheet.dexterity, wisdom=sheet.wisdom
    )
